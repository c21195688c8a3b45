//! Runs the checks on the reference.

extern crate bug_21_fixed as subject;

#[path = "../../../../bugs/21-missing-encyclopedia/tests/checks.rs"]
mod checks;
#[path = "../../../../bugs/21-missing-encyclopedia/tests/models.rs"]
mod models;
