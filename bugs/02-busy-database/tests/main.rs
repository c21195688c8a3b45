//! Runs the checks on your code.

extern crate bug_02 as subject;

mod checks;
mod models;
