//! Runs the checks on the reference.

extern crate bloom_lines as subject;

#[path = "../../../exercises/25-real-data/tests/checks.rs"]
mod checks;

const PROGRAM: &str = env!("CARGO_BIN_EXE_bloomwords");
