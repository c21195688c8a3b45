//! The shapes in which results are written.

mod classroom50;
mod csv;
pub mod github;
mod gradescope;
mod html;
mod junit;
mod text;

use anyhow::{Context, Result, ensure};
use course::{Course, Status};

use super::score::{Gradebook, Scored};

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    Text,
    Json,
    Junit,
    Gradescope,
    Classroom50,
    /// A gradebook, with a row for each submission
    Csv,
    /// One page of who is stuck on which check
    Html,
}

impl Format {
    /// Fails now if it would fail after the grading.
    pub fn check_usable(self, is_cohort: bool) -> Result<()> {
        let is_for_one = matches!(self, Self::Gradescope | Self::Classroom50);
        ensure!(!(is_for_one && is_cohort), "this format holds one submission only");
        if self == Self::Classroom50 {
            classroom50::identity()?;
        }
        Ok(())
    }

    pub fn render(self, course: &Course, book: &Gradebook, is_cohort: bool) -> Result<String> {
        let only = || book.sheets().next().map(|it| it.1).context("nothing was graded");
        match self {
            Self::Text if is_cohort => Ok(text::cohort(book)),
            Self::Text => Ok(text::sheet(course, only()?)),
            Self::Json if is_cohort => json(book),
            Self::Json => json(only()?),
            Self::Junit => junit::render(course, book),
            Self::Gradescope => json(&gradescope::results(course, only()?)),
            Self::Classroom50 => json(&classroom50::result(course, only()?)?),
            Self::Csv => csv::render(book),
            Self::Html => Ok(html::render(course, book)),
        }
    }
}

fn json(value: &impl serde::Serialize) -> Result<String> {
    Ok(serde_json::to_string_pretty(value)? + "\n")
}

/// Such as `Task 7: A lock-free filter`.
fn title(course: &Course, id: &str) -> String {
    let item = course.items().iter().find(|item| item.id.to_string() == id);
    item.and_then(|item| Some(format!("{}: {}", item.name(), item.lesson().ok()?.title)))
        .unwrap_or_else(|| id.to_owned())
}

/// A line for each check, and the first failure in full.
fn feedback(item: &Scored) -> String {
    if item.status == Status::NotStarted {
        return "Not started.".to_owned();
    }
    let mark = |status| if status == Status::Passed { '✓' } else { '✗' };
    let mut lines: Vec<_> = item
        .checks
        .iter()
        .map(|it| format!("{} {:8}  {}", mark(it.status), it.kind, it.name))
        .collect();
    lines
        .extend(item.first_failure().map(|check| format!("\n{}\n\n{}", check.name, check.message)));
    lines.join("\n")
}
