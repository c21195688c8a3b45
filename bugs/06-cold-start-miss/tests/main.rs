//! Runs the checks on your code.

extern crate bug_06 as subject;

mod checks;
mod models;
