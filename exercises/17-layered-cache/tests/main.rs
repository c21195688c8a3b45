//! Runs the checks on your code.

extern crate task_17 as subject;

mod checks;
mod models;
