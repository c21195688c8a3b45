//! Runs the checks on your code.

extern crate bug_07 as subject;

mod checks;
mod models;
