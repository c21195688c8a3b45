//! Runs the checks on the reference.

extern crate bloom_reload as subject;

#[path = "../../../exercises/12-hot-reload/tests/checks.rs"]
mod checks;
#[path = "../../../exercises/12-hot-reload/tests/models.rs"]
mod models;
