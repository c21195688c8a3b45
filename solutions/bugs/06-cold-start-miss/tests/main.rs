//! Runs the checks on the reference.

extern crate bug_06_fixed as subject;

#[path = "../../../../bugs/06-cold-start-miss/tests/checks.rs"]
mod checks;
#[path = "../../../../bugs/06-cold-start-miss/tests/models.rs"]
mod models;
