//! Runs the checks on your code.

extern crate bug_03 as subject;

mod checks;
