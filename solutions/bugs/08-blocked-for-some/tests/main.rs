//! Runs the checks on the reference.

extern crate bug_08_fixed as subject;

#[path = "../../../../bugs/08-blocked-for-some/tests/checks.rs"]
mod checks;
#[path = "../../../../bugs/08-blocked-for-some/tests/models.rs"]
mod models;
