//! Runs the checks on your code.

extern crate task_15 as subject;

mod checks;
mod models;
