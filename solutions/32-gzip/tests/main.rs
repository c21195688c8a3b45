//! Runs the checks on the reference.

extern crate bloom_gzip as subject;

#[path = "../../../exercises/32-gzip/tests/checks.rs"]
mod checks;

const PROGRAM: &str = env!("CARGO_BIN_EXE_bloomzip");
