//! Gradescope's `results.json`. Gates and the cap on racy code apply to a whole item, so each item
//! is one of its tests.

use course::{Course, Status};
use serde_json::{Value, json};

use super::{feedback, title};
use crate::grade::score::Sheet;

pub fn results(course: &Course, sheet: &Sheet) -> Value {
    let tests = sheet.items.iter().zip(1u32..).map(|(item, number)| {
        json!({
            "name": title(course, &item.id),
            "number": number.to_string(),
            "score": item.score,
            "max_score": item.max_score,
            "status": if item.status == Status::Passed { "passed" } else { "failed" },
            "output": feedback(item),
            "output_format": "text",
            "visibility": "visible",
        })
    });
    json!({ "score": sheet.score, "tests": tests.collect::<Vec<_>>() })
}
