//! Runs the checks on the reference.

extern crate bloom_scalable as subject;

#[path = "../../../exercises/13-scalable-filter/tests/checks.rs"]
mod checks;
#[path = "../../../exercises/13-scalable-filter/tests/models.rs"]
mod models;
