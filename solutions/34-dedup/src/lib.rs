//! Prints each line of a stream once, in a few bytes of memory a line.

mod chunks;
#[cfg(feature = "cli")]
pub mod cli;
mod layer;
mod part;
mod rate;
mod seen;
mod stream;

use std::io;

use bloom_sizing::SizeError;
pub use chunks::{Chunks, MAX_LINE_BYTES};
pub use layer::Layer;
pub use part::Fingerprint;
pub use seen::Seen;
pub use stream::copy_new_lines;

/// Why a filter cannot start or grow.
#[derive(Debug, thiserror::Error)]
pub enum GrowthError {
    /// The capacity or the rate is invalid.
    #[error(transparent)]
    Size(#[from] SizeError),
    /// The system has no room for the next layer.
    #[error("cannot get the memory for the filter: {0}")]
    Memory(io::Error),
}

/// Why a stream was not copied to its end.
#[derive(Debug, thiserror::Error)]
pub enum DedupError {
    /// The input failed.
    #[error(transparent)]
    Read(io::Error),
    /// The output failed.
    #[error("cannot write the output: {0}")]
    Write(io::Error),
    /// The line with this number is longer than [`MAX_LINE_BYTES`].
    #[error("line {0} is longer than the limit of {MAX_LINE_BYTES} bytes")]
    LineTooLong(u64),
    /// The filter is full and cannot grow.
    #[error(transparent)]
    Growth(#[from] GrowthError),
}
