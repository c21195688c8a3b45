//! Runs the checks on your code.

extern crate task_09 as subject;

mod checks;
mod models;
