//! Runs the checks on your code.

extern crate bug_11 as subject;

mod checks;
