//! Runs the checks on the reference.

extern crate bloom_cache as subject;

#[path = "../../../exercises/17-layered-cache/tests/checks.rs"]
mod checks;
#[path = "../../../exercises/17-layered-cache/tests/models.rs"]
mod models;
