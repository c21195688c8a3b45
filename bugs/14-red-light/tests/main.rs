//! Runs the checks on your code.

extern crate bug_14 as subject;

mod checks;
mod models;
