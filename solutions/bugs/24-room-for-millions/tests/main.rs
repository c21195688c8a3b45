//! Runs the checks on the reference.

extern crate bug_24_fixed as subject;

#[path = "../../../../bugs/24-room-for-millions/tests/checks.rs"]
mod checks;
