//! Runs the checks on the reference.

extern crate bloom_breach as subject;

#[path = "../../../exercises/31-breached-passwords/tests/checks.rs"]
mod checks;

const PROGRAM: &str = env!("CARGO_BIN_EXE_bloombreach");
