//! Shows that a build is under way, on stderr.

use std::cell::Cell;
use std::io::{self, IsTerminal, Write};
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use course::Event;

use crate::style::{FAINT, say_aside};

/// Narrow enough for any terminal, since a line that wraps cannot be overwritten.
const WIDTH: usize = 38;

static HAS_EXPLAINED: AtomicBool = AtomicBool::new(false);

/// A line that each step of the build overwrites. A pipe gets one notice instead.
#[derive(Default)]
pub struct Progress {
    crates: Cell<usize>,
    is_on_screen: Cell<bool>,
}

impl Progress {
    pub fn show(&self, event: Event) {
        match event {
            Event::Waiting => say_aside!("{FAINT}Waiting for another xtask to finish…{FAINT:#}"),
            Event::Checked(_) => self.clear(),
            Event::Cargo(line) => self.building(line),
        }
    }

    fn building(&self, line: &str) {
        let mut words = line.split(' ');
        let (Some(verb @ ("Compiling" | "Downloaded" | "Updating")), Some(name)) =
            (words.next(), words.next())
        else {
            return;
        };
        // Cargo prints a path after the workspace's own crates only.
        if !line.ends_with(')') && !HAS_EXPLAINED.swap(true, Relaxed) {
            self.clear();
            say_aside!(
                "{FAINT}Building the libraries that the checks need; each is built only once.{FAINT:#}"
            );
        }
        self.crates.set(self.crates.get() + usize::from(verb == "Compiling"));
        if io::stderr().is_terminal() {
            self.overwrite(&format!("[{}] {verb} {name}", self.crates.get()));
            self.is_on_screen.set(true);
        }
    }

    fn clear(&self) {
        if self.is_on_screen.take() {
            self.overwrite("");
        }
    }

    fn overwrite(&self, text: &str) {
        let _ = write!(io::stderr(), "{text:WIDTH$.WIDTH$}\r");
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.clear();
    }
}
