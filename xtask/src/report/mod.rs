//! Shows verdicts.

pub mod json;
mod progress;

use std::cell::Cell;

use anyhow::Result;
use course::{CheckResult, Event, Item, Judge, Status, Subject, Verdict};
pub use progress::Progress;

use crate::style::{BAD, FAINT, GOOD, STRONG, indent, say};

/// Judges one item, with a line for each check as it ends and the first failure in full.
pub fn in_full(judge: &mut Judge, item: &Item, subject: Subject) -> Result<Verdict> {
    let whose = if matches!(subject, Subject::Solution) { " (the reference)" } else { "" };
    say!("{STRONG}{}: {}{STRONG:#}{whose}\n", item.name(), item.lesson()?.title);

    let (progress, shown) = (Progress::default(), Cell::new(0));
    let verdict = judge.verdict(item, subject, &|event| {
        progress.show(event);
        if let Event::Checked(check) = event {
            say!("{}", check_line(check));
            shown.set(shown.get() + 1);
        }
    });
    drop(progress);
    let verdict = verdict?;

    if verdict.blocked_by.is_some() {
        say!("{} This item is built on your own answer to that one.", verdict.checks[0].message);
    } else if verdict.status == Status::NotStarted {
        say!("This task is not started.");
    } else if let Some(errors) = &verdict.errors {
        say!("{errors}\n\n{BAD}It does not compile yet.{BAD:#}");
    } else {
        verdict.checks[shown.get()..].iter().for_each(|check| say!("{}", check_line(check)));
        if !verdict.warnings.is_empty() {
            say!("\n{}", verdict.warnings.trim_end());
        }
        if let Some(check) = verdict.first_failure() {
            say!("\n{BAD}{}{BAD:#}\n\n{}", check.name, indent(&check.message));
        }
        say!("\n{}", tally(&verdict));
    }
    Ok(verdict)
}

/// One line for one item among several.
pub fn item_line(item: &Item, verdict: &Verdict) -> Result<String> {
    let detail = match verdict.first_failure() {
        _ if verdict.blocked_by.is_some() => &verdict.checks[0].message,
        _ if verdict.status == Status::NotStarted => "not started",
        _ if verdict.errors.is_some() => "does not compile",
        Some(check) => &check.name,
        None => "",
    };
    let title = item.lesson()?.title;
    Ok(format!("{} {:>3}  {title}  {FAINT}{detail}{FAINT:#}", mark(verdict.status), item.id))
}

pub fn mark(status: Status) -> String {
    match status {
        Status::Passed => format!("{GOOD}✓{GOOD:#}"),
        Status::Failed => format!("{BAD}✗{BAD:#}"),
        Status::NotStarted => format!("{FAINT}·{FAINT:#}"),
    }
}

fn check_line(check: &CheckResult) -> String {
    format!("{} {FAINT}{:8}{FAINT:#}  {}", mark(check.status), check.kind, check.name)
}

fn tally(verdict: &Verdict) -> String {
    let total = verdict.checks.len();
    match verdict.checks.iter().filter(|check| check.status == Status::Passed).count() {
        passed if passed == total => format!("{GOOD}All {total} checks passed.{GOOD:#}"),
        passed => format!("{passed} of {total} checks passed."),
    }
}
