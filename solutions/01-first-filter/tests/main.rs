//! Runs the checks on the reference.

extern crate bloom_first as subject;

#[path = "../../../exercises/01-first-filter/tests/checks.rs"]
mod checks;

const PROGRAM: &str = env!("CARGO_BIN_EXE_first-filter");
