//! Runs the checks on the reference.

extern crate bug_18_fixed as subject;

#[path = "../../../../bugs/18-taken-by-nobody/tests/checks.rs"]
mod checks;
