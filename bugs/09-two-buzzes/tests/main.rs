//! Runs the checks on your code.

extern crate bug_09 as subject;

mod checks;
mod models;
