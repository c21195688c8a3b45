//! `cargo xtask hint`

use anyhow::Result;
use course::Course;

use super::one_item;
use crate::Outcome;
use crate::style::{STRONG, command, indent, say};

/// Get a hint
#[derive(clap::Args)]
pub struct Hint {
    item: Vec<String>,
    /// 1 is a nudge, 2 the approach, 3 nearly the code
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u8).range(1..=3))]
    stage: u8,
}

impl Hint {
    pub fn run(self, course: &Course) -> Result<Outcome> {
        let (item, stage) = (one_item(course, &self.item)?, usize::from(self.stage));
        let hints = item.lesson()?.hints;
        say!("{STRONG}{}, hint {stage} of {}{STRONG:#}\n", item.name(), hints.len());
        say!("{}", indent(hints[stage - 1].trim()));
        if stage < hints.len() {
            say!("\nFor more: {}", command(&format!("hint {} --stage {}", item.id, stage + 1)));
        }
        Ok(Outcome::Success)
    }
}
