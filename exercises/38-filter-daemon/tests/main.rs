//! Runs the checks on your code.

extern crate task_38 as subject;

mod checks;
mod models;

const PROGRAM: &str = env!("CARGO_BIN_EXE_task-38");
