//! The instructors' commands. They are a program of their own, so that a learner never waits for
//! it to compile.

use std::ffi::OsString;
use std::path::Path;

use anyhow::Result;

use super::hand_over;
use crate::Outcome;

#[derive(clap::Args)]
#[command(disable_help_flag = true)]
pub struct Forwarded {
    #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
    arguments: Vec<OsString>,
}

impl Forwarded {
    pub fn run(self, command: &str) -> Result<Outcome> {
        let mut cargo = course::cargo(Path::new("."), "run");
        hand_over(cargo.args(["--package", "teach", "--", command]).args(self.arguments))
    }
}
