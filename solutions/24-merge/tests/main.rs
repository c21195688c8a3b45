//! Runs the checks on the reference.

extern crate bloom_merge as subject;

#[path = "../../../exercises/24-merge/tests/checks.rs"]
mod checks;
#[path = "../../../exercises/24-merge/tests/models.rs"]
mod models;
