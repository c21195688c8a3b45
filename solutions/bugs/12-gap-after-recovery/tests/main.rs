//! Runs the checks on the reference.

extern crate bug_12_fixed as subject;

#[path = "../../../../bugs/12-gap-after-recovery/tests/checks.rs"]
mod checks;
#[path = "../../../../bugs/12-gap-after-recovery/tests/models.rs"]
mod models;
