//! `cargo xtask`: the course's command line.

mod commands;
mod generated;
mod markdown;
mod report;
mod style;
mod verify;
mod watch;

use std::process::ExitCode;

use anyhow::Result;
use clap::{Parser, Subcommand};
use course::Course;

use crate::commands::{
    bench, check, doctor, hint, list, record, reset, run, show, solution, sync, teach, welcome,
};
use crate::style::{BAD, say_aside};

/// A hands-on course on concurrent Bloom filters.
///
/// Name a task as 7, 07 or atomic-bitset, a bug as `bug 4` or b4, and several as 1-8,b4.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    Check(check::Check),
    Watch(watch::Watch),
    List(list::List),
    Show(show::Show),
    Hint(hint::Hint),
    Solution(solution::Solution),
    Reset(reset::Reset),
    Run(run::Run),
    Bench(bench::Bench),
    Doctor(doctor::Doctor),
    /// See your score or, for instructors, that of submissions
    Grade(teach::Forwarded),
    /// For instructors: write a repository for students
    Handout(teach::Forwarded),
    /// For instructors: build the lessons into a book
    Book(teach::Forwarded),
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

fn dispatch(command: Option<Command>) -> Result<Outcome> {
    let course = &Course::here()?;
    let Some(command) = command else { return welcome::run(course) };
    match command {
        Command::Check(command) => command.run(course),
        Command::Watch(command) => command.run(course),
        Command::List(command) => command.run(course),
        Command::Show(command) => command.run(course),
        Command::Solution(command) => command.run(course),
        Command::Reset(command) => command.run(course),
        Command::Doctor(command) => command.run(course),
        Command::Hint(command) => command.run(course),
        Command::Run(command) => command.run(course),
        Command::Bench(command) => command.run(course),
        Command::Grade(command) => command.run("grade"),
        Command::Handout(command) => command.run("handout"),
        Command::Book(command) => command.run("book"),
        Command::Verify(command) => command.run(course),
        Command::Sync(command) => command.run(course),
        Command::Record(command) => command.run(course),
    }
}
