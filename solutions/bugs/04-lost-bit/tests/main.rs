//! Runs the checks on the reference.

extern crate bug_04_fixed as subject;

#[path = "../../../../bugs/04-lost-bit/tests/checks.rs"]
mod checks;
#[path = "../../../../bugs/04-lost-bit/tests/models.rs"]
mod models;
