//! Runs the checks on the reference.

extern crate bloom_service as subject;

#[path = "../../../exercises/20-production-wrapper/tests/checks.rs"]
mod checks;
#[path = "../../../exercises/20-production-wrapper/tests/models.rs"]
mod models;
