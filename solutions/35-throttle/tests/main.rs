//! Runs the checks on the reference.

extern crate bloom_throttle as subject;

#[path = "../../../exercises/35-throttle/tests/checks.rs"]
mod checks;
#[path = "../../../exercises/35-throttle/tests/models.rs"]
mod models;
