//! Runs the checks on the reference.

extern crate bloom_locked as subject;

#[path = "../../../exercises/06-locked-filter/tests/checks.rs"]
mod checks;
#[path = "../../../exercises/06-locked-filter/tests/models.rs"]
mod models;
