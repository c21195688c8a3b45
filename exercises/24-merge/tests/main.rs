//! Runs the checks on your code.

extern crate task_24 as subject;

mod checks;
mod models;
