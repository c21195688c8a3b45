//! Runs the checks on the reference.

extern crate bug_05_fixed as subject;

#[path = "../../../../bugs/05-five-minute-freeze/tests/checks.rs"]
mod checks;
#[path = "../../../../bugs/05-five-minute-freeze/tests/models.rs"]
mod models;
