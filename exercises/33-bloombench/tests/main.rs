//! Runs the checks on your code.

extern crate task_33 as subject;

mod checks;

const PROGRAM: &str = env!("CARGO_BIN_EXE_task-33");
