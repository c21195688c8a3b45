//! Runs the checks on the reference.

extern crate bloom_snapshot as subject;

#[path = "../../../exercises/05-snapshot/tests/checks.rs"]
mod checks;
