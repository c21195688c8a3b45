//! Runs the checks on your code.

extern crate bug_20 as subject;

mod checks;
mod models;
