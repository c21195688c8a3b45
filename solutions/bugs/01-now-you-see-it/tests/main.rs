//! Runs the checks on the reference.

extern crate bug_01_fixed as subject;

#[path = "../../../../bugs/01-now-you-see-it/tests/checks.rs"]
mod checks;
#[path = "../../../../bugs/01-now-you-see-it/tests/models.rs"]
mod models;
