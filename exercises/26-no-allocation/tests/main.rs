//! Runs the checks on your code.

extern crate task_26 as subject;

mod checks;
