//! Runs the checks on the reference.

extern crate bloom_cuckoo as subject;

#[path = "../../../exercises/14-cuckoo-filter/tests/checks.rs"]
mod checks;
#[path = "../../../exercises/14-cuckoo-filter/tests/models.rs"]
mod models;
