//! Measures a filter's false-positive rate, and says whether it is what was promised.
#![allow(unused, reason = "the todo!()s use nothing yet; remove this line when they are gone")]

pub mod cli;

use fastbloom::BloomFilter;

/// The result of asking a filter about keys that were never inserted.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Observation {
    /// How many were asked about. At least one.
    pub trials: usize,
    /// How many got a yes.
    pub false_positives: usize,
}

/// Asks `filter` about the strings `probe0`, `probe1`, …, `trials` of them in all.
pub fn observe(filter: &BloomFilter, trials: usize) -> Observation {
    todo!()
}

impl Observation {
    /// The share of trials that got a yes, from 0 to 1.
    pub fn rate(self) -> f64 {
        todo!()
    }

    /// Whether the count is within three standard deviations, either way, of what a filter whose
    /// true rate is `rate` would give.
    pub fn is_consistent_with(self, rate: f64) -> bool {
        todo!()
    }
}
