//! Runs the checks on your code.

extern crate bug_01 as subject;

mod checks;
mod models;
