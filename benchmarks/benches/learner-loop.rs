//! The learner's loop on task 7, beside `rustlings` (from the PATH) on its exercise `tests1`.

use std::io::Read;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use std::{fs, thread};

use fixture::{Checkout, ORIGINAL, item};
use portable_pty::{CommandBuilder, PtySize, native_pty_system};

/// A course, and how to work it.
struct Tool {
    root: PathBuf,
    program: &'static [&'static str],
    file: PathBuf,
    /// A passing answer.
    source: String,
    check: &'static [&'static str],
    check_all: &'static [&'static str],
    watch: &'static [&'static str],
    /// What `watch` prints after a pass.
    success: &'static str,
    items: usize,
}

impl Tool {
    fn time(&self, arguments: &[&str]) -> Duration {
        let mut command = Command::new(self.program[0]);
        command
            .args(&self.program[1..])
            .args(arguments)
            .current_dir(&self.root)
            .env_remove("CARGO_TARGET_DIR");
        let start = Instant::now();
        let output = command.stdin(Stdio::null()).output().expect("the tool is on the PATH");
        assert!(output.status.success() || arguments == self.check_all, "{output:?}");
        start.elapsed()
    }

    /// Changes the code, not just a comment, so that the compiler has work to do.
    fn edit(&self, serial: usize) {
        fs::write(
            &self.file,
            format!("{}\n/// An edit.\npub fn edit() -> usize {{\n    {serial}\n}}\n", self.source),
        )
        .unwrap();
    }

    /// Starts `watch` in a terminal. The closure saves an edit and times the wait for its verdict.
    fn watching(&self) -> impl FnMut(usize) -> Duration {
        let terminal = native_pty_system().openpty(PtySize::default()).unwrap();
        let mut command = CommandBuilder::new(self.program[0]);
        command.args(self.program[1..].iter().chain(self.watch));
        command.cwd(&self.root);
        command.env_remove("CARGO_TARGET_DIR");
        terminal.slave.spawn_command(command).unwrap();
        let mut screen = terminal.master.try_clone_reader().unwrap();
        let mut await_success = move || {
            let (mut printed, mut buffer) = (Vec::new(), [0; 4096]);
            while !String::from_utf8_lossy(&printed).contains(self.success) {
                let count = screen.read(&mut buffer).unwrap();
                printed.extend(&buffer[..count]);
            }
        };
        await_success();
        move |serial| {
            // Closing the terminal is what ends the watcher.
            let _open = &terminal;
            thread::sleep(Duration::from_millis(300));
            let start = Instant::now();
            self.edit(serial);
            await_success();
            start.elapsed()
        }
    }
}

/// Takes turns between the two tools, and prints their medians.
fn compare(title: &str, rounds: usize, mut measure: impl FnMut(usize, usize) -> Duration) {
    let mut times = [Vec::new(), Vec::new()];
    for round in 0..rounds {
        (0..2).for_each(|tool| times[tool].push(measure(tool, round)));
    }
    let [ours, theirs] =
        times.map(|mut times| times.select_nth_unstable(rounds / 2).1.as_secs_f64());
    println!("{title:44} {ours:7.4} s {theirs:7.4} s {:6.2}x", ours / theirs);
}

fn main() {
    let checkout = Checkout::new("cargo", "");
    let mut init = Command::new("rustlings");
    init.arg("init").current_dir(checkout.outside("")).stdin(Stdio::null());
    init.output().expect("this needs `cargo install rustlings`");

    let tools = [
        Tool {
            root: checkout.root.clone(),
            program: &["cargo", "xtask"],
            file: checkout.path("7", "src/lib.rs"),
            source: item("7").solution_source().unwrap().text("lib.rs").unwrap(),
            check: &["check", "7"],
            check_all: &["check", "--all"],
            watch: &["watch", "7"],
            success: "checks passed",
            items: ORIGINAL.items().len(),
        },
        Tool {
            root: checkout.outside("rustlings"),
            program: &["rustlings"],
            file: checkout.outside("rustlings/exercises/17_tests/tests1.rs"),
            source: "fn main() {}\n#[test]\nfn edited() {\n    assert!(edit() < 9_999);\n}\n"
                .to_owned(),
            check: &["run", "tests1"],
            check_all: &["check-all"],
            watch: &[],
            success: "Exercise done",
            items: 94,
        },
    ];
    for tool in &tools {
        tool.edit(0);
        tool.time(tool.check_all);
    }

    println!("{:44} {:>9} {:>9} {:>7}", "", "xtask", "rustlings", "ratio");
    compare("check again with no change", 15, |tool, _| tools[tool].time(tools[tool].check));
    compare("one-off check after an edit", 15, |tool, round| {
        tools[tool].edit(1 + round);
        tools[tool].time(tools[tool].check)
    });
    compare("all items again with no change, per item", 3, |tool, _| {
        tools[tool].time(tools[tool].check_all) / tools[tool].items as u32
    });

    // Rustlings watches the exercise that was run last, if that run failed.
    fs::write(&tools[1].file, "").unwrap();
    let _ = Command::new("rustlings").args(tools[1].check).current_dir(&tools[1].root).output();
    tools[1].edit(0);
    let mut watchers = tools.each_ref().map(Tool::watching);
    compare("save to verdict in watch", 15, |tool, round| watchers[tool](100 + round));
}
