//! One rate, and how far to trust it.

use std::num::NonZeroU32;

use bloom_filter::{BloomFilter, Params, ParamsError};
use bloom_sizing::Size;

/// 95% of a normal distribution lies within this many standard deviations of its mean.
const Z: f64 = 1.96;

/// How hard to look.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Effort {
    /// How many filters to build.
    pub filters: NonZeroU32,
    /// How many strangers to ask each about.
    pub probes: NonZeroU32,
    /// The first filter's seed. Each later one adds 1, wrapping round.
    pub seed: u64,
}

/// What several filters of one size and load answered.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Tally {
    /// How many strangers each was asked about.
    pub probes: u32,
    /// How many of them each said yes to. Never empty.
    pub hits: Vec<u32>,
}

/// The rates that a measurement cannot rule out.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Interval {
    /// At least 0.
    pub low: f64,
    /// At most 1.
    pub high: f64,
}

/// Builds filters of `size`, puts `keys` different keys in each, and counts false positives.
pub fn measure(size: Size, keys: u32, effort: Effort) -> Result<Tally, ParamsError> {
    todo!()
}

impl Tally {
    /// The share of all probes that got a yes.
    pub fn rate(&self) -> f64 {
        self.hits.iter().map(|&hits| f64::from(hits)).sum::<f64>() / self.trials()
    }

    /// Wilson's 95% interval for the mean rate of such filters, widened if they differ from each
    /// other by more than the luck of the probes explains.
    pub fn interval(&self) -> Interval {
        todo!()
    }

    fn trials(&self) -> f64 {
        f64::from(self.probes) * self.hits.len() as f64
    }
}
