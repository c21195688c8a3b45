//! Runs the checks on the reference.

extern crate bug_20_fixed as subject;

#[path = "../../../../bugs/20-paged-twice/tests/checks.rs"]
mod checks;
#[path = "../../../../bugs/20-paged-twice/tests/models.rs"]
mod models;
