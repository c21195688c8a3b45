//! How the course's command-line programs start, print and fail.

use std::error::Error;
use std::io::{self, ErrorKind, Write};
use std::process::ExitCode;

use clap::Parser;

/// Any reason for a program to stop.
pub type Failure = Box<dyn Error>;

/// Calls `run` with the command line and standard output, and ends as [`exit_code`] says.
///
/// `run` should print with `writeln!`: unlike `println!`, it does not panic in `program | head`.
pub fn main<A: Parser>(run: fn(A, &mut dyn Write) -> Result<(), Failure>) -> ExitCode {
    match run(A::parse(), &mut io::stdout()) {
        Err(failure) if failure.downcast_ref().is_some_and(is_closed_pipe) => ExitCode::SUCCESS,
        outcome => exit_code(A::command().get_name(), outcome),
    }
}

/// Prints a failure as one line, after the program's name, and gives the exit status 2 for it.
pub fn exit_code(program: &str, outcome: Result<(), Failure>) -> ExitCode {
    let Err(failure) = outcome else { return ExitCode::SUCCESS };
    eprintln!("{program}: {failure}");
    ExitCode::from(2)
}

/// Whether the reader has left, with all that it wants.
pub fn is_closed_pipe(error: &io::Error) -> bool {
    error.kind() == ErrorKind::BrokenPipe
}
