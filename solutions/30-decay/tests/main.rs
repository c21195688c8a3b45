//! Runs the checks on the reference.

extern crate bloom_decay as subject;

#[path = "../../../exercises/30-decay/tests/checks.rs"]
mod checks;
#[path = "../../../exercises/30-decay/tests/models.rs"]
mod models;

const PROGRAM: &str = env!("CARGO_BIN_EXE_bloomdecay");
