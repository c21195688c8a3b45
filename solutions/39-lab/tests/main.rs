//! Runs the checks on the reference.

extern crate bloomlab as subject;

#[path = "../../../exercises/39-lab/tests/checks.rs"]
mod checks;

const PROGRAM: &str = env!("CARGO_BIN_EXE_bloomlab");
