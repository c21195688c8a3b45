//! Runs the checks on the reference.

extern crate bug_25_fixed as subject;

#[path = "../../../../bugs/25-first-forty-seconds/tests/checks.rs"]
mod checks;
#[path = "../../../../bugs/25-first-forty-seconds/tests/models.rs"]
mod models;
