//! `cargo xtask`: the course's command line.

mod commands;
mod generated;
mod report;
mod style;
mod verify;

use std::process::ExitCode;

use anyhow::Result;
use clap::{Parser, Subcommand};
use course::Course;

use crate::commands::{bench, check, hint, record, run, sync};
use crate::style::{BAD, say_aside};

/// A hands-on course on concurrent Bloom filters.
///
/// Name a task as 7, 07 or atomic-bitset, a bug as `bug 4` or b4, and several as 1-8,b4.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Check(check::Check),
    Hint(hint::Hint),
    Run(run::Run),
    Bench(bench::Bench),
    Verify(verify::Verify),
    Sync(sync::Sync),
    Record(record::Record),
}

/// How a command ended, unless the call or the set-up was wrong.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Outcome {
    Success,
    Failure,
}

impl Outcome {
    fn of(succeeded: bool) -> Self {
        if succeeded { Self::Success } else { Self::Failure }
    }
}

fn main() -> ExitCode {
    match dispatch(Cli::parse().command) {
        Ok(Outcome::Success) => ExitCode::SUCCESS,
        Ok(Outcome::Failure) => ExitCode::from(1),
        Err(error) => {
            say_aside!("{BAD}error:{BAD:#} {error:#}");
            ExitCode::from(2)
        }
    }
}

fn dispatch(command: Command) -> Result<Outcome> {
    let course = &Course::here()?;
    match command {
        Command::Check(command) => command.run(course),
        Command::Hint(command) => command.run(course),
        Command::Run(command) => command.run(course),
        Command::Bench(command) => command.run(course),
        Command::Verify(command) => command.run(course),
        Command::Sync(command) => command.run(course),
        Command::Record(command) => command.run(course),
    }
}
