//! What the servers' `main` functions share.

use std::error::Error;
use std::process::ExitCode;
use std::thread;
use std::time::Duration;

/// Any reason for a program to stop.
pub type Failure = Box<dyn Error>;

/// Prints a failure as one line, after the program's name.
pub fn exit_code(program: &str, outcome: Result<(), Failure>) -> ExitCode {
    let Err(failure) = outcome else { return ExitCode::SUCCESS };
    eprintln!("{program}: {failure}");
    ExitCode::from(2)
}

/// Runs `chore` on a thread of its own: at once, and again after each `pause`.
pub fn every(pause: Duration, mut chore: Box<dyn FnMut() + Send>) {
    thread::spawn(move || {
        loop {
            chore();
            thread::sleep(pause);
        }
    });
}
