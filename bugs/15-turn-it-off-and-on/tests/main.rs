//! Runs the checks on your code.

extern crate bug_15 as subject;

mod checks;
