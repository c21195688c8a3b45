//! Runs the checks on the reference.

extern crate bloom_observed as subject;

#[path = "../../../exercises/02-observed-rate/tests/checks.rs"]
mod checks;

const PROGRAM: &str = env!("CARGO_BIN_EXE_observed-rate");
