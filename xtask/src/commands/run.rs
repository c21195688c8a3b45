//! `cargo xtask run`

use std::ffi::OsString;
use std::path::Path;
use std::process::Command;

use anyhow::{Result, ensure};
use course::{Course, Manifest};

use super::one_item;
use crate::Outcome;

/// Run an item's program
#[derive(clap::Args)]
pub struct Run {
    item: Vec<String>,
    /// Run the reference instead of your code
    #[arg(long)]
    solution: bool,
    /// Arguments for the program
    #[arg(last = true)]
    arguments: Vec<OsString>,
}

impl Run {
    pub fn run(self, course: &Course) -> Result<Outcome> {
        let item = one_item(course, &self.item)?;
        ensure!(
            item.path("main.rs").exists(),
            "{} is a library, with no program to run",
            item.name().to_lowercase()
        );
        let folder = if self.solution { item.solution_path("") } else { item.path("") };
        let mut cargo = course::cargo(Path::new("."), "run");
        cargo.args(["--release", "--package", Manifest::read(&folder)?.package()?, "--"]);
        hand_over(cargo.args(self.arguments))
    }
}

/// Lets `program` take this process's place, so that signals and its exit status pass through.
pub fn hand_over(program: &mut Command) -> Result<Outcome> {
    #[cfg(unix)]
    return Err(std::os::unix::process::CommandExt::exec(program).into());
    #[cfg(not(unix))]
    std::process::exit(program.status()?.code().unwrap_or(1));
}
