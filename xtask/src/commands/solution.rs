//! `cargo xtask solution`

use std::collections::BTreeSet;

use anstyle::{AnsiColor, Style};
use anyhow::Result;
use course::{Course, Judge, Status, Tree};
use similar::TextDiff;

use super::{ITEM_HELP, one_item, status};
use crate::style::{FAINT, STRONG, command, say};
use crate::{Outcome, markdown};

/// Read why the reference works, and how it differs from your code
#[derive(clap::Args)]
pub struct Solution {
    #[arg(help = ITEM_HELP)]
    item: Vec<String>,
    /// Show it although your code does not pass yet
    #[arg(long)]
    reveal: bool,
}

impl Solution {
    pub fn run(self, course: &Course) -> Result<Outcome> {
        let item = one_item(course, &self.item)?;
        let reference = item.solution_source()?;
        if !self.reveal && status(&mut Judge::new(course), item)? != Status::Passed {
            say!(
                "{} does not pass yet, and a hint spoils less: {}",
                item.name(),
                command(&format!("hint {}", item.id))
            );
            say!(
                "To see the solution anyway: {}",
                command(&format!("solution {} --reveal", item.id))
            );
            return Ok(Outcome::Failure);
        }
        say!("{}\n", markdown::render_file(&item.solution_path("README.md"))?);
        match diff(&item.source()?, &reference) {
            changes if changes.is_empty() => say!("Your code is the same as the reference."),
            changes => say!(
                "{STRONG}From your code to {}/src{STRONG:#}\n\n{changes}",
                item.solution_folder()
            ),
        }
        Ok(Outcome::Success)
    }
}

fn diff(yours: &Tree, reference: &Tree) -> String {
    let paths: BTreeSet<_> = yours.files().chain(reference.files()).map(|(path, _)| path).collect();
    let patches = paths.into_iter().map(|path| {
        let [old, new] = [yours, reference].map(|tree| tree.text(path).unwrap_or_default());
        let names = [format!("yours/{path}"), format!("reference/{path}")];
        TextDiff::from_lines(&old, &new).unified_diff().header(&names[0], &names[1]).to_string()
    });
    let coloured = |line: &str| {
        let style = match line.chars().next() {
            Some('+') => AnsiColor::Green.on_default(),
            Some('-') => AnsiColor::Red.on_default(),
            Some('@') => FAINT,
            _ => Style::new(),
        };
        format!("{style}{line}{style:#}\n")
    };
    patches.collect::<String>().lines().map(coloured).collect()
}
