//! Runs the checks on your code.

extern crate task_05 as subject;

mod checks;
