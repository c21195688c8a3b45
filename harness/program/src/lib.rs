//! How the course's command-line programs start, print and fail.

use std::error::Error;
use std::io::{self, ErrorKind, Write};
use std::process::ExitCode;

use clap::Parser;

/// Any reason for a program to stop.
pub type Failure = Box<dyn Error>;

/// Calls `run` with the command line and standard output. A failure is printed as one line, after
/// the program's name, and gives the exit status 2.
///
/// `run` should print with `writeln!`: unlike `println!`, it does not panic in `program | head`.
pub fn main<A: Parser>(run: fn(A, &mut dyn Write) -> Result<(), Failure>) -> ExitCode {
    match run(A::parse(), &mut io::stdout()) {
        Err(failure) if !failure.downcast_ref().is_some_and(is_closed_pipe) => {
            eprintln!("{}: {failure}", A::command().get_name());
            ExitCode::from(2)
        }
        _ => ExitCode::SUCCESS,
    }
}

/// Whether the reader has left, with all that it wants.
pub fn is_closed_pipe(error: &io::Error) -> bool {
    error.kind() == ErrorKind::BrokenPipe
}
