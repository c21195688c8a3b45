//! Starts cargo and other tools.

use std::env;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::Course;

/// A `subcommand` of the cargo that started this program, to be run in `folder`.
pub fn cargo(folder: &Path, subcommand: &str) -> Command {
    let mut command = Command::new(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()));
    command.current_dir(folder).arg(subcommand);
    command
}

/// Runs `command` and returns its standard output. If it fails, its standard error is the error.
pub fn output_of(command: &mut Command) -> Result<String> {
    let output = command
        .output()
        .with_context(|| format!("cannot start {}", command.get_program().display()))?;
    ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr).trim());
    Ok(String::from_utf8_lossy(&output.stdout).into_owned())
}

impl Course {
    /// Downloads whichever libraries are not here yet.
    pub fn fetch_libraries(&self) -> Result<()> {
        output_of(cargo(self.root(), "fetch").args(["--locked", "--target", "host-tuple"]))
            .map(drop)
            .context("cannot download the libraries")
    }
}
