//! Runs the checks on the reference.

extern crate bloom_bench as subject;

#[path = "../../../exercises/33-bloombench/tests/checks.rs"]
mod checks;

const PROGRAM: &str = env!("CARGO_BIN_EXE_bloombench");
