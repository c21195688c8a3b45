//! Runs the checks on your code.

extern crate bug_13 as subject;

mod checks;
