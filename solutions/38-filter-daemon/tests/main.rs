//! Runs the checks on the reference.

extern crate bloomserve as subject;

#[path = "../../../exercises/38-filter-daemon/tests/checks.rs"]
mod checks;
#[path = "../../../exercises/38-filter-daemon/tests/models.rs"]
mod models;

const PROGRAM: &str = env!("CARGO_BIN_EXE_bloomserve");
