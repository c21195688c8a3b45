//! Runs the checks on your code.

extern crate bug_24 as subject;

mod checks;
