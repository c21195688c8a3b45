//! What an operator wants to know.

use std::f64::consts::LN_2;

use bloom_filter::Params;
use bloom_stats::Counts;

/// A service at about one moment.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Status {
    /// The filter's shape.
    pub params: Params,
    /// How many of its bits are set.
    pub set_bits: u64,
    /// The lookups since the service started.
    pub counts: Counts,
    /// Whether the kill switch is on.
    pub is_bypassed: bool,
}

impl Status {
    /// How many keys this shape suits: those that set half of its bits. It is near the capacity
    /// that was asked for, and unlike that it is known for a reloaded filter too.
    pub fn capacity(&self) -> f64 {
        self.params.bits() as f64 * LN_2 / f64::from(self.params.hashes())
    }

    /// The share of the bits that are set.
    pub fn fill(&self) -> f64 {
        self.set_bits as f64 / self.params.bits() as f64
    }

    /// The chance that a stranger finds all its bits set.
    pub fn expected_rate(&self) -> f64 {
        self.fill().powf(f64::from(self.params.hashes()))
    }
}
