//! Runs the checks on the reference.

extern crate bloom_rebuild as subject;

#[path = "../../../exercises/18-online-rebuild/tests/checks.rs"]
mod checks;
#[path = "../../../exercises/18-online-rebuild/tests/models.rs"]
mod models;
