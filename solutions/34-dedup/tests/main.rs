//! Runs the checks on the reference.

extern crate bloom_dedup as subject;

#[path = "../../../exercises/34-dedup/tests/checks.rs"]
mod checks;

const PROGRAM: &str = env!("CARGO_BIN_EXE_bloomdedup");
