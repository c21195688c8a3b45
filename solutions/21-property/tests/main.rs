//! Runs the checks on the reference.

extern crate bloom_property as subject;

#[path = "../../../exercises/21-property/tests/checks.rs"]
mod checks;
