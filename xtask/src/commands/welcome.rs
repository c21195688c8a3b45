//! `cargo xtask`, with no command.

use anyhow::Result;
use course::Course;

use super::list;
use crate::Outcome;
use crate::style::{STRONG, command, say};

const TOUR: [(&str, &str); 5] = [
    ("show  ", "read the lesson"),
    ("watch ", "check your code at every save"),
    ("hint  ", "get a nudge"),
    ("list  ", "see the whole course"),
    ("--help", "everything else"),
];

pub fn run(course: &Course) -> Result<Outcome> {
    say!("{STRONG}Welcome to bloom-workshop.{STRONG:#}");
    say!("Build Bloom filters that threads can share, and see the races that tests miss.\n");
    for (arguments, purpose) in TOUR {
        say!("  {}  {purpose}", command(arguments));
    }
    say!("\n{}", list::summary(&list::rows(course)?));
    Ok(Outcome::Success)
}
