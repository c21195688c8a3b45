//! Runs the checks on the reference.

extern crate bloom_stats as subject;

#[path = "../../../exercises/10-live-stats/tests/checks.rs"]
mod checks;
#[path = "../../../exercises/10-live-stats/tests/models.rs"]
mod models;
