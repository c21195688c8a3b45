//! Runs the checks on the reference.

extern crate bug_11_fixed as subject;

#[path = "../../../../bugs/11-amnesty/tests/checks.rs"]
mod checks;
