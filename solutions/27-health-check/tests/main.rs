//! Runs the checks on the reference.

extern crate bloom_health as subject;

#[path = "../../../exercises/27-health-check/tests/checks.rs"]
mod checks;

const PROGRAM: &str = env!("CARGO_BIN_EXE_bloomhealth");
