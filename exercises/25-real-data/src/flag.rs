//! The flag that lifts the limits on a list's length.

use program::Failure;

use crate::{Limits, LinesError, Problem};

/// `--any-length`, for a program that reads lists.
#[derive(Debug, clap::Args)]
pub struct LengthFlag {
    /// Read on past 1 GiB of text or 50 million lines
    #[arg(long)]
    any_length: bool,
}

impl LengthFlag {
    /// The limits that the user chose.
    pub fn limits(&self) -> Limits {
        if self.any_length { Limits::any_length() } else { Limits::default() }
    }

    /// `error`, with a word about the flag if that is the remedy.
    pub fn advise(error: LinesError) -> Failure {
        match error.problem {
            Problem::TooLarge(_) | Problem::TooManyLines(_) => {
                format!("{error}; add --any-length if you trust the file").into()
            }
            _ => error.into(),
        }
    }
}
