//! Runs the checks on your code.

extern crate bug_10 as subject;

mod checks;
mod models;
