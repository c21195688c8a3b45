//! Runs the checks on the reference.

extern crate bug_07_fixed as subject;

#[path = "../../../../bugs/07-more-threads-less-work/tests/checks.rs"]
mod checks;
#[path = "../../../../bugs/07-more-threads-less-work/tests/models.rs"]
mod models;
