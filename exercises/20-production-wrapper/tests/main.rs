//! Runs the checks on your code.

extern crate task_20 as subject;

mod checks;
mod models;
