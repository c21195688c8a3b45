//! Runs the checks on your code.

extern crate bug_04 as subject;

mod checks;
mod models;
