//! One self-contained page of who is stuck on which check. `maud` escapes every value.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use course::{Course, Status};
use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::title;
use crate::grade::score::{Gradebook, Scored};

/// Those whose first failure in an item is the same check, with their messages.
type Stuck<'a> = Vec<((&'a str, &'a str), Vec<(&'a str, &'a str)>)>;

pub fn render(course: &Course, book: &Gradebook) -> String {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { "Who is stuck where" }
                style { (PreEscaped(include_str!("../../../templates/cohort.css"))) }
            }
            body {
                h1 { "Who is stuck where" }
                p { (book.submissions.len()) " submissions. Each counts under its first failing check in an item." }
                @for ((id, check), people) in stuck(book) {
                    details {
                        summary { b { (people.len()) } " " (title(course, id)) " " code { (check) } }
                        @for (name, message) in people {
                            details { summary { (name) } pre { (message) } }
                        }
                    }
                }
                h2 { "Scores" }
                (scores(course, book))
            }
        }
    };
    page.into_string()
}

/// The most common obstacle first.
fn stuck(book: &Gradebook) -> Stuck<'_> {
    let mut groups: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for (name, sheet) in book.sheets() {
        for item in &sheet.items {
            if let Some(check) = item.first_failure() {
                groups
                    .entry((item.id.as_str(), check.name.as_str()))
                    .or_default()
                    .push((name, check.message.as_str()));
            }
        }
    }
    let mut groups = Vec::from_iter(groups);
    groups.sort_by_key(|(_, people)| Reverse(people.len()));
    groups
}

fn scores(course: &Course, book: &Gradebook) -> Markup {
    html! {
        table {
            tr { th { "Name" } th { "Total" } @for id in book.item_ids() { th title=(title(course, id)) { (id) } } }
            @for graded in &book.submissions {
                tr {
                    th { (graded.name) }
                    @if let Some(sheet) = &graded.sheet {
                        td { (sheet.score) "/" (sheet.max_score) }
                        @for item in &sheet.items { (cell(item)) }
                    } @else {
                        td.error colspan=(book.item_ids().count() + 1) { "Not graded: " (graded.error.as_deref().unwrap_or_default()) }
                    }
                }
            }
        }
    }
}

fn cell(item: &Scored) -> Markup {
    match item.first_failure() {
        _ if item.status == Status::NotStarted => html! { td title="not started" { "·" } },
        Some(check) => html! { td.failed title=(check.name) { (item.score) " ✗" } },
        None => html! { td.passed { (item.score) " ✓" } },
    }
}
