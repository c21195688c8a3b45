//! Runs the checks on your code.

extern crate task_35 as subject;

mod checks;
mod models;
