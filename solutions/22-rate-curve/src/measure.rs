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
    let (keys, probes) = (u64::from(keys), effort.probes.get());
    let hits_of = |index: u32| {
        let seed = effort.seed.wrapping_add(index.into());
        let mut filter = BloomFilter::new(Params::new(size.bits, size.hashes, seed)?);
        (0..keys).for_each(|key| filter.insert(&key.to_le_bytes()));
        let strangers = keys..keys + u64::from(probes);
        Ok(strangers.filter(|key| filter.contains(&key.to_le_bytes())).count() as u32)
    };
    Ok(Tally { probes, hits: (0..effort.filters.get()).map(hits_of).collect::<Result<_, _>>()? })
}

impl Tally {
    /// The share of all probes that got a yes.
    pub fn rate(&self) -> f64 {
        self.hits.iter().map(|&hits| f64::from(hits)).sum::<f64>() / self.trials()
    }

    /// Wilson's 95% interval for the mean rate of such filters, widened if they differ from each
    /// other by more than the luck of the probes explains.
    pub fn interval(&self) -> Interval {
        let (rate, worth) = (self.rate(), self.trials() / self.design_effect());
        let pull = Z * Z / worth;
        let centre = (rate + pull / 2.0) / (1.0 + pull);
        let margin = Z * ((rate * (1.0 - rate) + pull / 4.0) / worth).sqrt() / (1.0 + pull);
        // Rounding must not leave the rate itself outside.
        Interval {
            low: (centre - margin).clamp(0.0, rate),
            high: (centre + margin).clamp(rate, 1.0),
        }
    }

    /// How many of these probes are worth one independent probe.
    fn design_effect(&self) -> f64 {
        if self.hits.len() < 2 {
            return 1.0;
        }
        let mean = self.rate() * f64::from(self.probes);
        let squares: f64 = self.hits.iter().map(|&hits| (f64::from(hits) - mean).powi(2)).sum();
        let variance = squares / (self.hits.len() - 1) as f64;
        // With no hits or no misses, this is 0/0. `max` passes over the NaN.
        (variance / (mean * (1.0 - self.rate()))).max(1.0)
    }

    fn trials(&self) -> f64 {
        f64::from(self.probes) * self.hits.len() as f64
    }
}
