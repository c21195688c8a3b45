//! Runs the checks on the reference.

extern crate bug_09_fixed as subject;

#[path = "../../../../bugs/09-two-buzzes/tests/checks.rs"]
mod checks;
#[path = "../../../../bugs/09-two-buzzes/tests/models.rs"]
mod models;
