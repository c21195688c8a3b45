//! What the command lines of this task and the next have in common.

use std::fs;
use std::io::Write;
use std::num::NonZeroU32;
use std::path::PathBuf;

use program::Failure;

use crate::Effort;

/// The flags that say how hard to look, and where the plot goes.
#[derive(Debug, clap::Args)]
pub struct Survey<const DEFAULT_PROBES: u32> {
    /// How many filters to build for each row
    #[arg(long, default_value = "100")]
    filters: NonZeroU32,
    /// How many strangers to ask each filter about
    #[arg(long, default_value_t = const { NonZeroU32::new(DEFAULT_PROBES).unwrap() })]
    probes: NonZeroU32,
    /// The first filter's seed
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Also write the plot to this SVG file
    #[arg(long, value_name = "FILE")]
    plot: Option<PathBuf>,
}

impl<const DEFAULT_PROBES: u32> Survey<DEFAULT_PROBES> {
    /// The effort for each row.
    pub fn effort(&self) -> Effort {
        Effort { filters: self.filters, probes: self.probes, seed: self.seed }
    }

    /// Prints `text`, and saves the `plot` if one was asked for. Neither is lost if the other fails.
    pub fn publish(
        &self,
        output: &mut dyn Write,
        text: &str,
        plot: impl FnOnce() -> Result<String, Failure>,
    ) -> Result<(), Failure> {
        let printed = output.write_all(text.as_bytes());
        if let Some(path) = &self.plot {
            fs::write(path, plot()?).map_err(|error| format!("{}: {error}", path.display()))?;
        }
        Ok(printed?)
    }
}
