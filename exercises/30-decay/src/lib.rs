//! A Bloom filter that forgets by clearing random bits, and how long a key lasts in it.
#![allow(unused, reason = "the todo!()s use nothing yet; remove this line when they are gone")]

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
        todo!()
    }
}

/// Positions below `bits`, each of which is among them with the chance `share`, from 0 to 1,
/// independently of the others.
pub fn choose(bits: u64, share: f64, rng: &mut Rng) -> Vec<u64> {
    todo!()
}

/// The chance that a key with `hashes` different bits is still there after `ticks` ticks, if nothing
/// else is inserted.
pub fn survival(share: f64, hashes: u32, ticks: u32) -> f64 {
    todo!()
}

/// The number of ticks, not always whole, at which [`survival`] is one half.
pub fn median_life(share: f64, hashes: u32) -> f64 {
    todo!()
}
