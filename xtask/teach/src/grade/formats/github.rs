//! GitHub Actions: the step summary and a few annotations.

use std::env;
use std::fs::File;
use std::io::Write;

use anyhow::Result;
use course::{Course, Status};

use super::{feedback, title};
use crate::grade::score::{Graded, Scored};

/// Messages are bounded, so this many stay far below the summary's limit of 1 MiB.
const MAX_FAILURES: usize = 10;

/// Does nothing outside GitHub Actions.
pub fn announce(course: &Course, graded: &Graded) -> Result<()> {
    let (Some(path), Some(sheet)) = (env::var_os("GITHUB_STEP_SUMMARY"), &graded.sheet) else {
        return Ok(());
    };
    let mut summary = format!(
        "## Score: {} of {}\n\n| Item | Score |\n|---|---|\n",
        sheet.score, sheet.max_score
    );
    for item in &sheet.items {
        summary +=
            &format!("| {} | {} of {} |\n", title(course, &item.id), item.score, item.max_score);
    }
    for item in sheet.items.iter().filter(|item| item.status == Status::Failed).take(MAX_FAILURES) {
        // An indented block has no closing mark for a learner's output to imitate.
        let block: String = feedback(item).lines().map(|line| format!("    {line}\n")).collect();
        summary += &format!("\n### {}\n\n{block}", title(course, &item.id));
        eprintln!("{}", annotation(item));
    }
    Ok(File::options().create(true).append(true).open(path)?.write_all(summary.as_bytes())?)
}

/// It holds nothing that a learner's code has said.
fn annotation(item: &Scored) -> String {
    let check = item.first_failure().map_or("", |check| &check.name);
    format!(
        "::error title=Item {} scores {} of {}::{check} fails",
        item.id, item.score, item.max_score
    )
}

/// Wraps `text` so that the runner obeys no workflow command in it.
pub fn inert(text: &str) -> Result<String> {
    let token = getrandom::u64()?;
    Ok(format!("::stop-commands::{token}\n{text}::{token}::\n"))
}
