//! `watch`, through a pipe.

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::{Child, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::thread;

use course::Family;
use fixture::{Checkout, MISSING, edited_reference, item};

use crate::{PATIENCE, checkout};

struct Watcher {
    child: Child,
    family: Family,
    lines: Receiver<String>,
}

impl Watcher {
    fn start(course: &Checkout, arguments: &str) -> Self {
        let mut command = course.command(arguments);
        command.stdout(Stdio::piped());
        let (mut child, family) = Family::spawn(command).unwrap();
        let (sender, lines) = mpsc::channel();
        let output = BufReader::new(child.stdout.take().unwrap());
        thread::spawn(move || {
            output.lines().map_while(Result::ok).try_for_each(|line| sender.send(line))
        });
        Self { child, family, lines }
    }

    /// Returns what was printed up to the line with `phrase`.
    fn wait_for(&self, phrase: &str) -> String {
        let mut printed = String::new();
        while !printed.contains(phrase) {
            printed += &self
                .lines
                .recv_timeout(PATIENCE)
                .unwrap_or_else(|_| panic!("no {phrase:?} in {printed}"));
        }
        assert!(!printed.contains('\x1b'), "a pipe got escape codes");
        printed
    }
}

impl Drop for Watcher {
    fn drop(&mut self) {
        self.family.kill();
        let _ = self.child.wait();
    }
}

#[test]
fn a_save_by_rename_is_checked_with_stdin_closed() {
    for arguments in ["watch 1", "watch 1 --poll"] {
        let course = checkout();
        let watcher = Watcher::start(&course, arguments);
        assert!(watcher.wait_for("Watching").contains("not started"));
        fs::copy(item("1").solution_path("src/lib.rs"), course.outside("saved")).unwrap();
        fs::rename(course.outside("saved"), course.path("1", "src/lib.rs")).unwrap();
        assert!(watcher.wait_for("Watching").contains("All 4 checks passed"));
    }
}

#[test]
fn a_save_abandons_the_run_that_it_makes_stale() {
    let course = checkout();
    course.allow_seconds(9999);
    course.put("1", &edited_reference("1", MISSING, "loop { std::thread::park() }"));
    let watcher = Watcher::start(&course, "watch 1");
    watcher.wait_for("every_key_goes_in");
    course.solve("1");
    assert!(watcher.wait_for("Watching").contains("All 4 checks passed"));
}
