//! `cargo xtask hint`

use anyhow::Result;
use course::{Course, Item};

use super::{ITEM_HELP, one_item};
use crate::style::{STRONG, command, say};
use crate::{Outcome, markdown};

/// Get the next of three hints: a nudge, the approach, nearly the code
#[derive(clap::Args)]
pub struct Hint {
    #[arg(help = ITEM_HELP)]
    item: Vec<String>,
}

impl Hint {
    pub fn run(self, course: &Course) -> Result<Outcome> {
        let item = one_item(course, &self.item)?;
        let (text, is_last) = next_hint(course, item)?;
        say!("{text}");
        if !is_last {
            say!("For another: {}", command(&format!("hint {}", item.id)));
        } else if item.solution_path("README.md").exists() {
            say!("Still stuck? {}", command(&format!("solution {} --reveal", item.id)));
        }
        Ok(Outcome::Success)
    }
}

/// The hints so far, and whether that is all of them.
pub fn next_hint(course: &Course, item: &Item) -> Result<(String, bool)> {
    let (hints, total) = (course.take_hint(item)?, item.lesson()?.hints.len());
    let sections = hints.iter().zip(1..).map(|(hint, stage)| {
        format!(
            "{STRONG}{}, hint {stage} of {total}{STRONG:#}\n{}\n",
            item.name(),
            markdown::render(hint)
        )
    });
    Ok((sections.collect::<Vec<_>>().join("\n"), hints.len() == total))
}
