//! Runs the checks on your code.

extern crate bug_22 as subject;

mod checks;
mod models;
