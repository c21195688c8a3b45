//! `cargo xtask list`

use std::collections::BTreeMap;

use anyhow::Result;
use course::{Course, Item, Judge, Level, Status, Track};
use serde::Serialize;

use super::status;
use crate::Outcome;
use crate::report::mark;
use crate::style::{FAINT, GOOD, STRONG, command, page_width, say};

const BAR_WIDTH: usize = 24;
/// The columns of a row that are not its title.
const BESIDE_TITLE: usize = 16;

/// See every item, and how far you are
#[derive(clap::Args)]
pub struct List {
    /// Print the list as JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
pub struct Row<'a> {
    id: String,
    title: String,
    level: Level,
    minutes: u32,
    status: Status,
    #[serde(skip)]
    item: &'a Item,
}

impl List {
    pub fn run(self, course: &Course) -> Result<Outcome> {
        let rows = rows(course)?;
        if self.json {
            say!("{}", serde_json::json!({ "items": rows }));
            return Ok(Outcome::Success);
        }
        let mut sections: BTreeMap<_, Vec<_>> = BTreeMap::new();
        rows.iter()
            .for_each(|row| sections.entry((row.item.id.track, row.level)).or_default().push(row));
        let longest = rows.iter().map(|row| row.title.chars().count()).max().unwrap_or(0);
        let width = longest.min(page_width() - BESIDE_TITLE);
        for ((track, level), section) in sections {
            say!("{STRONG}{track:?}s: {}{STRONG:#}", format!("{level:?}").to_lowercase());
            for Row { id, title, minutes, status, item, .. } in section {
                // Every bug fails at first, which is not the learner's doing.
                let is_open = track == Track::Bug && item.is_untouched()?;
                let mark = mark(if is_open { Status::NotStarted } else { *status });
                let lines = textwrap::wrap(title, width);
                say!("{mark} {id:>3}  {:width$}  {FAINT}{minutes:3} min{FAINT:#}", lines[0]);
                lines[1..].iter().for_each(|line| say!("       {line}"));
            }
            say!();
        }
        say!("{}", summary(&rows));
        Ok(Outcome::Success)
    }
}

pub fn rows(course: &Course) -> Result<Vec<Row<'_>>> {
    let judge = &mut Judge::new(course);
    let rows = course.items().iter().map(|item| {
        let course::Lesson { title, level, minutes, .. } = item.lesson()?;
        Ok(Row {
            id: item.id.to_string(),
            title,
            level,
            minutes,
            status: status(judge, item)?,
            item,
        })
    });
    rows.collect()
}

/// A progress bar, and what to do next.
pub fn summary(rows: &[Row]) -> String {
    let unfinished: Vec<_> = rows.iter().filter(|row| row.status != Status::Passed).collect();
    let done = rows.len() - unfinished.len();
    let filled =
        (BAR_WIDTH * done).div_ceil(rows.len().max(1)).min(BAR_WIDTH - unfinished.len().min(1));
    let bar = format!(
        "{GOOD}{}{GOOD:#}{FAINT}{}{FAINT:#}",
        "█".repeat(filled),
        "░".repeat(BAR_WIDTH - filled)
    );
    let next = match unfinished.first() {
        Some(row) => {
            format!("Next: {}  {FAINT}{}{FAINT:#}", command(&format!("show {}", row.id)), row.title)
        }
        None => "Every item passes. Well done.".to_owned(),
    };
    format!("{bar}  {done} of {} done\n{next}", rows.len())
}
