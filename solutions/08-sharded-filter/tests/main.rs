//! Runs the checks on the reference.

extern crate bloom_sharded as subject;

#[path = "../../../exercises/08-sharded-filter/tests/checks.rs"]
mod checks;
#[path = "../../../exercises/08-sharded-filter/tests/models.rs"]
mod models;
