//! Runs the checks on your code.

extern crate task_36 as subject;

mod checks;
mod models;
