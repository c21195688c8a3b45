//! Runs the checks on the reference.

extern crate bloom_atomic as subject;

#[path = "../../../exercises/07-atomic-bitset/tests/checks.rs"]
mod checks;
#[path = "../../../exercises/07-atomic-bitset/tests/models.rs"]
mod models;
