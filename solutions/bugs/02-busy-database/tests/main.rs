//! Runs the checks on the reference.

extern crate bug_02_fixed as subject;

#[path = "../../../../bugs/02-busy-database/tests/checks.rs"]
mod checks;
#[path = "../../../../bugs/02-busy-database/tests/models.rs"]
mod models;
