//! Runs the checks on your code.

extern crate bug_21 as subject;

mod checks;
mod models;
