//! Measures a Bloom filter's false-positive rate, with intervals, and plots it beside theory.

#[cfg(feature = "cli")]
pub mod cli;
mod measure;
mod report;
#[cfg(feature = "cli")]
mod survey;

pub use measure::{Effort, Interval, Tally, measure};
pub use report::{Point, Scale, plot, table};
#[cfg(feature = "cli")]
pub use survey::Survey;
