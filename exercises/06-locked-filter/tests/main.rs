//! Runs the checks on your code.

extern crate task_06 as subject;

mod checks;
mod models;
