//! Runs the checks on your code.

extern crate task_19 as subject;

mod checks;
