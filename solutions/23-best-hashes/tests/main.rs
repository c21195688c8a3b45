//! Runs the checks on the reference.

extern crate bloom_sweep as subject;

#[path = "../../../exercises/23-best-hashes/tests/checks.rs"]
mod checks;

const PROGRAM: &str = env!("CARGO_BIN_EXE_bloomsweep");
