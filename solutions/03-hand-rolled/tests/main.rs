//! Runs the checks on the reference.

extern crate bloom_filter as subject;

#[path = "../../../exercises/03-hand-rolled/tests/checks.rs"]
mod checks;
