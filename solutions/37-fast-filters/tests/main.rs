//! Runs the checks on the reference.

extern crate bloom_fast as subject;

#[path = "../../../exercises/37-fast-filters/tests/checks.rs"]
mod checks;
#[path = "../../../exercises/37-fast-filters/tests/models.rs"]
mod models;
