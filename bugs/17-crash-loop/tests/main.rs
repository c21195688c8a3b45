//! Runs the checks on your code.

extern crate bug_17 as subject;

mod checks;
