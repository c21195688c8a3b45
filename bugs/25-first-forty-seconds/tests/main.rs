//! Runs the checks on your code.

extern crate bug_25 as subject;

mod checks;
mod models;
