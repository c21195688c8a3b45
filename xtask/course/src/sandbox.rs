//! How a judge keeps somebody else's code in its place.

use std::fmt;
use std::path::PathBuf;
use std::process::Command;

use anyhow::Result;

/// Confines the compiler and the checks.
pub trait Sandbox: fmt::Debug + Sync {
    /// Verdicts are remembered under it, since code can pass in one sandbox and fail in another.
    fn name(&self) -> &'static str;

    /// A command that does what `command` does, with no more access than `needs`.
    fn confine(&self, command: Command, needs: &Needs) -> Result<Command>;
}

/// All that one command has to reach.
#[derive(Debug, Default)]
pub struct Needs {
    /// The toolchain and the downloaded libraries.
    pub compiler: bool,
    /// Files and folders to read.
    pub readable: Vec<PathBuf>,
    /// Files and folders to write, whose contents are kept.
    pub writable: Vec<PathBuf>,
    /// A folder to write, whose contents need not be.
    pub scratch: Option<PathBuf>,
}
