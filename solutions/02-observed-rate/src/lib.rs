//! Measures a filter's false-positive rate, and says whether it is what was promised.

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
    let hits = (0..trials).filter(|index| filter.contains(&format!("probe{index}")));
    Observation { trials, false_positives: hits.count() }
}

impl Observation {
    /// The share of trials that got a yes, from 0 to 1.
    pub fn rate(self) -> f64 {
        self.false_positives as f64 / self.trials as f64
    }

    /// Whether the count is within three standard deviations, either way, of what a filter whose
    /// true rate is `rate` would give.
    pub fn is_consistent_with(self, rate: f64) -> bool {
        let expected = self.trials as f64 * rate;
        // From the claimed rate, not the observed one: zero hits would otherwise have no error.
        let deviation = (expected * (1.0 - rate)).sqrt();
        (self.false_positives as f64 - expected).abs() <= 3.0 * deviation
    }
}
