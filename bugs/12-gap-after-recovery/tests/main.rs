//! Runs the checks on your code.

extern crate bug_12 as subject;

mod checks;
mod models;
