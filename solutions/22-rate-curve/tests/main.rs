//! Runs the checks on the reference.

extern crate bloom_curve as subject;

#[path = "../../../exercises/22-rate-curve/tests/checks.rs"]
mod checks;

const PROGRAM: &str = env!("CARGO_BIN_EXE_bloomcurve");
