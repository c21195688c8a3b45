//! Classroom 50's `result.json`, schema `classroom50/result/v1`.

use std::env;

use anyhow::{Context, Result};
use course::{Course, Status};
use serde_json::{Value, json};

use super::{feedback, title};
use crate::grade::score::Sheet;

/// Whose result it is, from the variables that Classroom 50's runner sets.
pub fn identity() -> Result<Value> {
    let first_of = |names: &[&str]| {
        let value =
            names.iter().find_map(|name| env::var(name).ok().filter(|value| !value.is_empty()));
        value.with_context(|| format!("{} is not set; Classroom 50's runner sets it", names[0]))
    };
    Ok(json!({
        "schema": "classroom50/result/v1",
        "classroom": first_of(&["CLASSROOM"])?,
        "assignment": first_of(&["ASSIGNMENT"])?,
        "assignment_type": first_of(&["ASSIGNMENT_TYPE"])?,
        "owner": first_of(&["OWNER", "USERNAME"])?,
        "submission": first_of(&["SUBMISSION_TAG"])?,
        "commit": first_of(&["COMMIT_URL"])?,
        "release": first_of(&["RELEASE_URL"])?,
        "review": first_of(&["REVIEW_URL", "COMMIT_URL"])?,
    }))
}

pub fn result(course: &Course, sheet: &Sheet) -> Result<Value> {
    let tests = sheet.items.iter().map(|item| {
        json!({
            "test-name": title(course, &item.id),
            "passed": item.status == Status::Passed,
            "score": item.score,
            "max-score": item.max_score,
            "output": feedback(item),
        })
    });
    let mut result = identity()?;
    // The runner replaces it by the time of the commit.
    result["datetime"] = format!("{:.0}", jiff::Timestamp::now()).into();
    result["score"] = sheet.score.into();
    result["max-score"] = sheet.max_score.into();
    result["tests"] = tests.collect();
    Ok(result)
}
