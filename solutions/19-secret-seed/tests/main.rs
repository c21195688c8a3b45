//! Runs the checks on the reference.

extern crate bloom_keyed as subject;

#[path = "../../../exercises/19-secret-seed/tests/checks.rs"]
mod checks;
