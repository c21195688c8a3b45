//! A lock-free Bloom filter that keeps each key within one cache line.
#![allow(unused, reason = "the todo!()s use nothing yet; remove this line when they are gone")]

mod sizing;

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use bloom_filter::{Params, Probe};
pub use sizing::{block_params_for, fewest_lines, mean_over_lines, rate_at};
use xxhash_rust::xxh3::xxh3_64_with_seed;

/// How many bits a [`Line`] has.
pub const LINE_BITS: u64 = 512;

/// Eight words that the processor fetches from memory as one.
#[derive(Debug, Default)]
pub struct Line(pub [AtomicU64; 8]);

/// A filter for which an operation costs one cache miss. No call waits for another.
#[derive(Debug)]
pub struct BlockFilter {
    /// Each line is a classic filter of this shape.
    line_params: Params,
    lines: Box<[Line]>,
}

impl BlockFilter {
    /// An empty filter, with `params.bits()` rounded up to whole lines. [`block_params_for`] gives
    /// the parameters for a rate. Their seed decides where each key goes.
    pub fn new(params: Params) -> Self {
        let line_params = Params::new(LINE_BITS, params.hashes(), params.seed());
        Self {
            line_params: line_params.expect("the hashes come from valid parameters"),
            lines: (0..params.bits().div_ceil(LINE_BITS)).map(|_| Line::default()).collect(),
        }
    }

    /// Adds `key`. A lookup that happens after this call returns will find it.
    #[inline]
    pub fn insert(&self, key: &[u8]) {
        todo!()
    }

    /// Whether `key` may have been inserted. While its insert is under way, either answer is right.
    #[inline]
    pub fn contains(&self, key: &[u8]) -> bool {
        todo!()
    }

    /// The live bits.
    pub fn lines(&self) -> &[Line] {
        &self.lines
    }
}

/// Picks one of `lines` lines by the top bits of `hash`, with no division.
#[inline]
pub fn line_of(hash: u64, lines: usize) -> usize {
    ((u128::from(hash) * lines as u128) >> 64) as usize
}
