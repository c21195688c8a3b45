//! Runs the checks on the reference.

extern crate bloom_toolkit as subject;

#[path = "../../../exercises/36-toolkit/tests/checks.rs"]
mod checks;
#[path = "../../../exercises/36-toolkit/tests/models.rs"]
mod models;
