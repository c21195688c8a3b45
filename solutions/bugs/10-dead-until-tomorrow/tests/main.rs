//! Runs the checks on the reference.

extern crate bug_10_fixed as subject;

#[path = "../../../../bugs/10-dead-until-tomorrow/tests/checks.rs"]
mod checks;
#[path = "../../../../bugs/10-dead-until-tomorrow/tests/models.rs"]
mod models;
