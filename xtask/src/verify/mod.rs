//! `cargo xtask verify`: the project's whole test suite.
//!
//! It all runs on the stage, with the recorded starters in place of `src/`, so it gives the same
//! result in a checkout where a learner has been at work.

mod items;
mod rules;
mod workspace;

use std::time::Instant;

use anyhow::Result;
use course::{Course, Item, Judge, Status};

use crate::Outcome;
use crate::report::mark;
use crate::style::{FAINT, indent, say};

/// For authors: run the project's whole test suite
#[derive(clap::Args)]
pub struct Verify {
    /// Verify only these items, for a quick run
    items: Vec<String>,
    /// Also require that every src/ is its recorded starter
    #[arg(long)]
    pristine: bool,
}

impl Verify {
    pub fn run(self, course: &Course) -> Result<Outcome> {
        course.ensure_whole()?;
        let named = course.select(&self.items)?;
        let selected: Vec<&Item> =
            if named.is_empty() { course.items().iter().collect() } else { named.clone() };
        let mut tally = Tally::default();

        tally.step("manifests match the folders", || rules::manifests_are_in_step(course));
        for item in &selected {
            tally.step(&format!("{}: follows the rules", item.id), || {
                rules::check_item(course, item, self.pristine)
            });
        }
        if tally.failed == 0 {
            workspace::verify(course, &named, &mut tally)?;
            let judge = &mut Judge::new(course);
            for item in selected {
                items::verify(judge, item, &mut tally)?;
            }
        }

        say!("\n{} passed, {} failed", tally.passed, tally.failed);
        Ok(Outcome::of(tally.failed == 0))
    }
}

#[derive(Default)]
struct Tally {
    passed: usize,
    failed: usize,
}

impl Tally {
    /// Runs one step and prints how it went.
    fn step(&mut self, title: &str, step: impl FnOnce() -> Result<()>) {
        let start = Instant::now();
        let result = step();
        let status = if result.is_ok() { Status::Passed } else { Status::Failed };
        say!("{} {title}  {FAINT}{:.1} s{FAINT:#}", mark(status), start.elapsed().as_secs_f64());
        match result {
            Ok(()) => self.passed += 1,
            Err(error) => {
                say!("{}\n", indent(&format!("{error:#}")));
                self.failed += 1;
            }
        }
    }
}
