//! Runs the checks on your code.

extern crate task_13 as subject;

mod checks;
mod models;
