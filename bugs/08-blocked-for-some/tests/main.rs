//! Runs the checks on your code.

extern crate bug_08 as subject;

mod checks;
mod models;
