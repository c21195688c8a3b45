//! Runs the checks on your code.

extern crate bug_05 as subject;

mod checks;
mod models;
