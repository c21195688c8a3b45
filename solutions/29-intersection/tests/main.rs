//! Runs the checks on the reference.

extern crate bloom_join as subject;

#[path = "../../../exercises/29-intersection/tests/checks.rs"]
mod checks;

const PROGRAM: &str = env!("CARGO_BIN_EXE_bloomjoin");
