//! Runs the checks on your code.

extern crate task_07 as subject;

mod checks;
mod models;
