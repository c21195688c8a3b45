//! Runs the checks on the reference.

extern crate bug_19_fixed as subject;

#[path = "../../../../bugs/19-fined-with-a-ticket/tests/checks.rs"]
mod checks;
#[path = "../../../../bugs/19-fined-with-a-ticket/tests/models.rs"]
mod models;
