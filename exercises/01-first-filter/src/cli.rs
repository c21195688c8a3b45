//! The program: inserts a hundred keys and asks for them again.

use std::process::ExitCode;

use crate::{filter_of, numbered_keys, roll_call};

/// Runs the program.
pub fn main() -> ExitCode {
    let keys = numbered_keys(100);
    println!("{}", roll_call(&filter_of(&keys), &keys));
    ExitCode::SUCCESS
}
