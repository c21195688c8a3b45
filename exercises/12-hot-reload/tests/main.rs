//! Runs the checks on your code.

extern crate task_12 as subject;

mod checks;
mod models;
