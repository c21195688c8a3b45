//! For a person at a terminal.

use course::{Course, Status};

use super::{feedback, title};
use crate::grade::score::{Gradebook, Sheet};

pub fn sheet(course: &Course, sheet: &Sheet) -> String {
    let mut text = String::new();
    for item in &sheet.items {
        let remark = if item.status == Status::NotStarted { " (not started)" } else { "" };
        text += &format!(
            "{:3}/{:<3} {}{remark}\n",
            item.score,
            item.max_score,
            title(course, &item.id)
        );
        if item.status == Status::Failed {
            text.extend(feedback(item).lines().map(|line| format!("        │ {line}\n")));
        }
    }
    text + &format!("\nScore: {} of {}\n", sheet.score, sheet.max_score)
}

pub fn cohort(book: &Gradebook) -> String {
    let lines = book.submissions.iter().map(|graded| match &graded.sheet {
        Some(sheet) => format!("{:4}/{:<4} {}\n", sheet.score, sheet.max_score, graded.name),
        None => format!(
            "{:^9} {}: {}\n",
            "error",
            graded.name,
            graded.error.as_deref().unwrap_or_default()
        ),
    });
    lines.collect()
}
