//! Runs the checks on your code.

extern crate task_18 as subject;

mod checks;
mod models;
