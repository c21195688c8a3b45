//! The instructors' commands, which `cargo xtask` forwards to.

mod book;
mod grade;
mod handout;

use std::process::ExitCode;

use anyhow::Result;
use clap::Parser;
use course::{Course, Item};

#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Command {
    Grade(grade::Grade),
    Handout(handout::Handout),
    Book(book::Book),
}

#[derive(clap::Args)]
struct Items {
    /// Which items: a list such as 1-8,b4, or a plan such as one-day [default: all]
    #[arg(long)]
    items: Option<String>,
}

impl Items {
    fn of<'a>(&self, course: &'a Course) -> Result<Vec<&'a Item>> {
        let Some(names) = &self.items else { return Ok(course.items().iter().collect()) };
        let items = course.select(std::slice::from_ref(names))?;
        anyhow::ensure!(!items.is_empty(), "--items names no item");
        Ok(items)
    }
}

fn main() -> ExitCode {
    let command = Command::parse();
    let result = Course::here().and_then(|course| match command {
        Command::Grade(command) => command.run(&course),
        Command::Handout(command) => command.run(&course).map(|()| ExitCode::SUCCESS),
        Command::Book(command) => command.run(&course).map(|()| ExitCode::SUCCESS),
    });
    result.unwrap_or_else(|error| {
        eprintln!("error: {error:#}");
        ExitCode::from(2)
    })
}
