//! Runs the checks on the reference.

extern crate bloom_block as subject;

#[path = "../../../exercises/15-block-filter/tests/checks.rs"]
mod checks;
#[path = "../../../exercises/15-block-filter/tests/models.rs"]
mod models;
