//! Runs the checks on your code.

extern crate task_10 as subject;

mod checks;
mod models;
