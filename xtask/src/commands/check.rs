//! `cargo xtask check`

use anyhow::Result;
use course::{Course, Item, Judge, Status, Subject, Track, Verdict};

use super::{current_item, next_after};
use crate::Outcome;
use crate::report::{self, Progress, json};
use crate::style::{command, say};

/// Check your code
#[derive(clap::Args)]
pub struct Check {
    /// Such as 7, b4 or 1-8 [default: the item whose folder you are in, else the next unfinished one]
    items: Vec<String>,
    /// Check every item
    #[arg(long, conflicts_with = "items")]
    all: bool,
    /// Check the reference instead of your code
    #[arg(long)]
    solution: bool,
    /// Print the results as JSON, and nothing else
    #[arg(long)]
    json: bool,
    /// Leave out the next step, for `watch` to offer its own
    #[arg(long, hide = true)]
    no_advice: bool,
}

impl Check {
    pub fn run(self, course: &Course) -> Result<Outcome> {
        let judge = &mut Judge::new(course);
        let subject = if self.solution { Subject::Solution } else { Subject::Learner };
        let mut items = course.select(&self.items)?;
        if items.is_empty() && !self.all {
            items.extend(current_item(course, judge)?);
        }
        if items.is_empty() {
            items.extend(course.items());
        }

        if let ([item], false) = (&items[..], self.json) {
            let verdict = report::in_full(judge, item, subject)?;
            if !self.solution && !self.no_advice {
                say!("{}", next_step(course, judge, item, &verdict)?);
            }
            return Ok(Outcome::of(verdict.status == Status::Passed));
        }

        let mut verdicts = Vec::new();
        for item in items {
            let progress = Progress::default();
            let verdict = judge.verdict(item, subject, &|event| progress.show(event))?;
            drop(progress);
            if !self.json {
                say!("{}", report::item_line(item, &verdict)?);
            }
            verdicts.push((item, verdict));
        }
        let unfinished: Vec<_> =
            verdicts.iter().filter(|(_, it)| it.status != Status::Passed).collect();
        if self.json {
            say!("{}", serde_json::to_string(&json::Report::new(&verdicts))?);
        } else {
            say!("\n{} of {} items passed.", verdicts.len() - unfinished.len(), verdicts.len());
            if let Some((item, _)) = unfinished.first() {
                let whose = if self.solution { " --solution" } else { "" };
                say!("Next: {}", command(&format!("check {}{whose}", item.id)));
            }
        }
        Ok(Outcome::of(unfinished.is_empty()))
    }
}

fn next_step(course: &Course, judge: &mut Judge, item: &Item, verdict: &Verdict) -> Result<String> {
    let (folder, again) = (&item.folder, command(&format!("check {}", item.id)));
    let hint = command(&format!("hint {}", item.id));
    if let Some(blocker) = &verdict.blocked_by {
        return Ok(format!("Next: {}", command(&format!("check {blocker}"))));
    }
    Ok(match verdict.status {
        Status::NotStarted => format!(
            "Read {folder}/README.md, or: {}\nThen replace each todo!() in {folder}/src/, and run: {again}",
            command(&format!("show {}", item.id))
        ),
        Status::Failed if verdict.errors.is_some() => format!("Next: {again}"),
        Status::Failed if item.id.track == Track::Bug && item.is_untouched()? => {
            format!(
                "The incident report is {folder}/README.md; the code is in {folder}/src/.\nNext: {hint}"
            )
        }
        Status::Failed => format!("Next: {hint}"),
        Status::Passed => {
            let why = command(&format!("solution {}", item.id));
            let why = if item.solution_path("README.md").exists() {
                format!("Why it works: {why}\n")
            } else {
                String::new()
            };
            match next_after(course, judge, item)? {
                Some(next) => format!("{why}Next: {}", command(&format!("show {}", next.id))),
                None => format!("{why}That was the last one: every item passes."),
            }
        }
    })
}
