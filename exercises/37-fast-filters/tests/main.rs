//! Runs the checks on your code.

extern crate task_37 as subject;

mod checks;
mod models;
