//! Runs the checks on your code.

extern crate task_11 as subject;

mod checks;
mod models;
