//! Runs the checks on the reference.

extern crate bug_15_fixed as subject;

#[path = "../../../../bugs/15-turn-it-off-and-on/tests/checks.rs"]
mod checks;
