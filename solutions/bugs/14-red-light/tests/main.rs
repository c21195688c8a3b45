//! Runs the checks on the reference.

extern crate bug_14_fixed as subject;

#[path = "../../../../bugs/14-red-light/tests/checks.rs"]
mod checks;
#[path = "../../../../bugs/14-red-light/tests/models.rs"]
mod models;
