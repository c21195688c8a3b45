//! Measures a Bloom filter's false-positive rate, with intervals, and plots it beside theory.
#![allow(unused, reason = "the todo!()s use nothing yet; remove this line when they are gone")]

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
