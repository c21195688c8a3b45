//! A Bloom filter that forgets by clearing random bits, and how long a key lasts in it.

#[cfg(feature = "cli")]
pub mod cli;

use std::sync::atomic::Ordering::Relaxed;

use bloom_atomic::AtomicFilter;
use bloom_filter::{Params, Probe};
use fastrand::Rng;

/// A filter that **has false negatives**: any tick may take any key. No call waits for another.
#[derive(Debug)]
pub struct DecayingFilter {
    filter: AtomicFilter,
}

impl DecayingFilter {
    /// An empty filter.
    pub fn new(params: Params) -> Self {
        Self { filter: AtomicFilter::new(params) }
    }

    /// Adds `key`, or renews it.
    pub fn insert(&self, key: &[u8]) {
        self.filter.insert(key);
    }

    /// Whether all of `key`'s bits are set.
    pub fn contains(&self, key: &[u8]) -> bool {
        self.filter.contains(key)
    }

    /// Clears a random `share` of the bits. Call it from a timer.
    pub fn tick(&self, share: f64, rng: &mut Rng) {
        self.clear(choose(self.filter.params().bits(), share, rng));
    }

    /// Clears the bits at `positions`, and changes no other, whatever other threads are doing.
    pub fn clear(&self, positions: impl IntoIterator<Item = u64>) {
        for probe in positions.into_iter().map(Probe::at) {
            // One step, so a bit that is being set in this word is not overwritten.
            // Relaxed: the bits publish no other data.
            self.filter.words()[probe.word].fetch_and(!probe.mask, Relaxed);
        }
    }
}

/// Positions below `bits`, each of which is among them with the chance `share`, from 0 to 1,
/// independently of the others.
pub fn choose(bits: u64, share: f64, rng: &mut Rng) -> Vec<u64> {
    if share <= 0.0 || share.is_nan() {
        return Vec::new();
    }
    // The gaps between chosen bits are geometric. Drawing those costs one random number for each
    // bit that is chosen, not one for each bit.
    let log_keep = (-share.min(1.0)).ln_1p();
    let mut gap = || ((1.0 - rng.f64()).ln() / log_keep) as u64;
    let first = gap();
    std::iter::successors(Some(first), |position| (position.checked_add(1)?).checked_add(gap()))
        .take_while(|&position| position < bits)
        .collect()
}

/// The chance that a key with `hashes` different bits is still there after `ticks` ticks, if nothing
/// else is inserted.
pub fn survival(share: f64, hashes: u32, ticks: u32) -> f64 {
    (1.0 - share).powf(f64::from(hashes) * f64::from(ticks))
}

/// The number of ticks, not always whole, at which [`survival`] is one half.
pub fn median_life(share: f64, hashes: u32) -> f64 {
    0.5f64.ln() / (f64::from(hashes) * (-share).ln_1p())
}
