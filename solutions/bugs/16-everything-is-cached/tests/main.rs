//! Runs the checks on the reference.

extern crate bug_16_fixed as subject;

#[path = "../../../../bugs/16-everything-is-cached/tests/checks.rs"]
mod checks;
