//! Runs the checks on the reference.

extern crate bloom_sizing as subject;

#[path = "../../../exercises/04-sizing/tests/checks.rs"]
mod checks;

const PROGRAM: &str = env!("CARGO_BIN_EXE_bloomsize");
