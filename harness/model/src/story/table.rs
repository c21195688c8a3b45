//! The schedule, with a column for each thread.

use super::names::Names;
use super::source::Sources;
use super::thread_name;
use crate::engine::{Detail, Ending, Remark, Step};

/// A longer schedule loses its beginning, since the fault shows at the end.
const MAX_ROWS: usize = 60;
const GUTTER: usize = 4;
/// A wider table would wrap in a terminal, so its columns overlap, each this far after the last.
const MAX_WIDTH: usize = 104;
const OVERLAPPED_COLUMN: usize = 22;

/// One line of the table, which has text in one column only.
struct Row {
    number: Option<usize>,
    thread: usize,
    text: String,
}

pub(super) fn render(ending: &Ending, sources: &Sources, show_orderings: bool) -> String {
    let skipped = ending.steps.len().saturating_sub(MAX_ROWS);
    let rows = rows(&ending.steps, skipped, sources, show_orderings);

    let (column_starts, titles) = columns(&ending.labels, &rows);
    let margin = ending.steps.len().to_string().len();
    let mut lines: Vec<_> =
        titles.iter().map(|titles| format!("{:margin$}  {}", "", titles.trim_end())).collect();
    if skipped > 0 {
        lines.push(format!("{:margin$}  ({skipped} earlier steps)", ""));
    }
    lines.extend(rows.iter().map(|Row { number, thread, text }| {
        let number = number.map(|number| number.to_string()).unwrap_or_default();
        format!("{number:>margin$}  {:indent$}{text}", "", indent = column_starts[*thread])
    }));
    lines.join("\n")
}

/// Where each thread's column starts, and the lines that hold the titles.
fn columns(labels: &[String], rows: &[Row]) -> (Vec<usize>, Vec<String>) {
    let mut columns = Vec::new();
    for (thread, label) in labels.iter().enumerate() {
        let widest = rows
            .iter()
            .filter(|row| row.thread == thread)
            .map(|row| row.text.chars().count())
            .max();
        let title = match label.as_str() {
            "" if widest.is_none() => continue,
            "" => thread_name(thread),
            label => format!("{}: {label}", thread_name(thread)),
        };
        columns.push((thread, widest.unwrap_or(0).max(title.chars().count()) + GUTTER, title));
    }

    let fits = columns.iter().map(|column| column.1).sum::<usize>() <= MAX_WIDTH;
    let (mut starts, mut titles, mut start) = (vec![0; labels.len()], Vec::new(), 0);
    for (thread, width, title) in columns {
        starts[thread] = start;
        titles.push(if fits { format!("{title:width$}") } else { format!("{:start$}{title}", "") });
        start += if fits { width } else { OVERLAPPED_COLUMN };
    }
    (starts, if fits { vec![titles.concat()] } else { titles })
}

fn rows(steps: &[Step], skipped: usize, sources: &Sources, show_orderings: bool) -> Vec<Row> {
    let names = Names::new(steps, sources);
    let width = steps.iter().map(|step| sources.place(step).chars().count()).max().unwrap_or(0);
    let mut rows = Vec::new();
    for (index, step) in steps.iter().enumerate().skip(skipped) {
        let mut add = |number, place: &str, text: &str| {
            rows.push(Row { number, thread: step.thread, text: format!("{place:width$}  {text}") });
        };
        add(Some(index + 1), &sources.place(step), &action(step, &names, show_orderings));
        if let Some(remark) = step.remark {
            add(None, "", &format!("({})", explain(remark)));
        }
    }
    rows
}

fn action(step: &Step, names: &Names, show_orderings: bool) -> String {
    let (verb, name) = (step.verb, names.object(step.object));
    match (&step.detail, step.object) {
        (Detail::Note(text), _) => text.clone(),
        (&Detail::Memory { format, order, read, wrote }, Some(object)) => {
            let show = |bits: Option<u64>| bits.map(|bits| names.value(object, format, bits));
            let values = match (show(read), show(wrote)) {
                (Some(old), Some(new)) => format!("{old} ⇒ {new}"),
                (Some(read), None) => format!("→ {read}"),
                (None, wrote) => format!("← {}", wrote.unwrap_or_default()),
            };
            let order = if show_orderings { format!("({order:?})") } else { String::new() };
            format!("{verb}{order} {name} {values}")
        }
        _ => format!("{verb} {name}").trim_end().to_owned(),
    }
}

fn explain(remark: Remark) -> String {
    match remark {
        Remark::Misses(step) => format!("stale: misses step {}", step + 1),
        Remark::Overwrites(step) => format!("overwrites step {}", step + 1),
        Remark::WaitsForLockTakenAt(step) => format!("waits: held since step {}", step + 1),
        Remark::Waits => "waits".to_owned(),
        Remark::Fails => "fails".to_owned(),
        Remark::FailsSpuriously => "fails spuriously".to_owned(),
        Remark::Repeats => "and again, and again…".to_owned(),
    }
}
