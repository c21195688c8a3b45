//! Runs the checks on the reference.

extern crate bug_22_fixed as subject;

#[path = "../../../../bugs/22-lost-at-sea/tests/checks.rs"]
mod checks;
#[path = "../../../../bugs/22-lost-at-sea/tests/models.rs"]
mod models;
