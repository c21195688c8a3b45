//! Runs the checks on the reference.

extern crate bug_13_fixed as subject;

#[path = "../../../../bugs/13-partner-list/tests/checks.rs"]
mod checks;
