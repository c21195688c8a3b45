//! Runs the checks on your code.

extern crate bug_19 as subject;

mod checks;
mod models;
