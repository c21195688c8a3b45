//! Runs the checks on your code.

extern crate task_14 as subject;

mod checks;
mod models;
