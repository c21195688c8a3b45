//! Reads lists of keys as people save them, and tests a Bloom filter on one.

#[cfg(feature = "cli")]
pub mod cli;
mod error;
mod lines;
mod sample;

pub use error::{LinesError, Problem};
pub use lines::{Limits, Line, Lines};
pub use sample::{Report, Sample};
