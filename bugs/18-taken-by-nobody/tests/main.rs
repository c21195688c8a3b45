//! Runs the checks on your code.

extern crate bug_18 as subject;

mod checks;
