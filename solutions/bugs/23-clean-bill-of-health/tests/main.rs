//! Runs the checks on the reference.

extern crate bug_23_fixed as subject;

#[path = "../../../../bugs/23-clean-bill-of-health/tests/checks.rs"]
mod checks;
#[path = "../../../../bugs/23-clean-bill-of-health/tests/models.rs"]
mod models;
