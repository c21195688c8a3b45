//! Runs the checks on the reference.

extern crate bloom_keys as subject;

#[path = "../../../exercises/26-no-allocation/tests/checks.rs"]
mod checks;
