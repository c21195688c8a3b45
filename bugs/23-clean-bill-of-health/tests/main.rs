//! Runs the checks on your code.

extern crate bug_23 as subject;

mod checks;
mod models;
