//! A page on which to watch a Bloom filter be wrong, and to measure how often.

mod api;
pub mod cli;
mod experiment;
mod words;

pub use experiment::{Experiment, Trial, Verdict};
pub use words::random_words;
