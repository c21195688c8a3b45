//! Runs the checks on your code.

extern crate task_08 as subject;

mod checks;
mod models;
