//! Runs the checks on the reference.

extern crate bloom_window as subject;

#[path = "../../../exercises/09-sliding-window/tests/checks.rs"]
mod checks;
#[path = "../../../exercises/09-sliding-window/tests/models.rs"]
mod models;
