//! Runs the checks on your code.

extern crate task_21 as subject;

mod checks;
