//! Runs the checks on the reference.

extern crate bug_03_fixed as subject;

#[path = "../../../../bugs/03-newsletter-to-nobody/tests/checks.rs"]
mod checks;
