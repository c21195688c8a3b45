//! A lock-free Bloom filter from which keys can be removed.
#![allow(unused, reason = "the todo!()s use nothing yet; remove this line when they are gone")]

use std::sync::atomic::AtomicU8;
use std::sync::atomic::Ordering::Relaxed;

use bloom_filter::Params;

/// The highest count. It stands for "this many or more", so a counter that reaches it stays there.
pub const SATURATED: u8 = 15;

/// A filter with a four-bit counter in place of each bit. No call waits for another.
#[derive(Debug)]
pub struct CountingFilter {
    params: Params,
    /// Counter `2i` is the low half of byte `i`, and counter `2i + 1` the high half.
    bytes: Box<[AtomicU8]>,
}

impl CountingFilter {
    /// An empty filter with `params.bits()` counters.
    pub fn new(params: Params) -> Self {
        Self { params, bytes: (0..params.bits().div_ceil(2)).map(|_| AtomicU8::new(0)).collect() }
    }

    /// Adds `key`, even if it is there already: it then needs removing twice.
    #[inline]
    pub fn insert(&self, key: &[u8]) {
        todo!()
    }

    /// Undoes one insert of `key`, which must have happened before this call. Removing any other
    /// key can make members vanish, though a counter never goes below zero.
    #[inline]
    pub fn remove(&self, key: &[u8]) {
        todo!()
    }

    /// Whether `key` may have been inserted more often than removed.
    #[inline]
    pub fn contains(&self, key: &[u8]) -> bool {
        todo!()
    }

    /// The counter at `position`, which must be below `params.bits()`.
    #[inline]
    pub fn counter(&self, position: u64) -> u8 {
        let (byte, shift) = self.locate(position);
        byte.load(Relaxed) >> shift & 0xF
    }

    /// The filter's shape.
    pub fn params(&self) -> Params {
        self.params
    }

    /// A counter's byte, and how far up in it the counter lies.
    #[inline]
    fn locate(&self, position: u64) -> (&AtomicU8, u64) {
        (&self.bytes[(position / 2) as usize], position % 2 * 4)
    }
}
