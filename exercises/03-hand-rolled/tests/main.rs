//! Runs the checks on your code.

extern crate task_03 as subject;

mod checks;
