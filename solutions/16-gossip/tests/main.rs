//! Runs the checks on the reference.

extern crate bloom_gossip as subject;

#[path = "../../../exercises/16-gossip/tests/checks.rs"]
mod checks;
#[path = "../../../exercises/16-gossip/tests/models.rs"]
mod models;

const PROGRAM: &str = env!("CARGO_BIN_EXE_bloomgossip");
