//! Runs the checks on your code.

extern crate bug_16 as subject;

mod checks;
