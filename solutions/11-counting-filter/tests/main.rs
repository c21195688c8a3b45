//! Runs the checks on the reference.

extern crate bloom_counting as subject;

#[path = "../../../exercises/11-counting-filter/tests/checks.rs"]
mod checks;
#[path = "../../../exercises/11-counting-filter/tests/models.rs"]
mod models;
