//! Reads lists of keys as people save them, and tests a Bloom filter on one.
#![allow(unused, reason = "the todo!()s use nothing yet; remove this line when they are gone")]

#[cfg(feature = "cli")]
pub mod cli;
mod error;
#[cfg(feature = "flag")]
mod flag;
mod lines;
mod sample;

pub use error::{LinesError, Problem};
#[cfg(feature = "flag")]
pub use flag::LengthFlag;
pub use lines::{Limits, Line, Lines};
pub use sample::{Report, Sample};
