//! `cargo xtask run`

use std::ffi::OsString;
use std::path::Path;

use anyhow::{Result, ensure};
use course::{Course, Manifest};

use super::{ITEM_HELP, hand_over, one_item};
use crate::Outcome;

/// Run an item's program
#[derive(clap::Args)]
pub struct Run {
    #[arg(help = ITEM_HELP)]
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
        let folder = match self.solution {
            true => item.solution_source().map(|_| item.solution_path(""))?,
            false => item.path(""),
        };
        let mut cargo = course::cargo(Path::new("."), "run");
        cargo.args(["--release", "--package", Manifest::read(&folder)?.package()?, "--"]);
        hand_over(cargo.args(self.arguments))
    }
}
