//! Runs the checks on the reference.

extern crate bug_17_fixed as subject;

#[path = "../../../../bugs/17-crash-loop/tests/checks.rs"]
mod checks;
