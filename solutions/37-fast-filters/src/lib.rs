//! Bloom filters that touch one word or a few for each key, with batches that prefetch.

mod batch;
mod hasher;
mod memory;
mod patterns;
mod sizing;

use std::fmt;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use bloom_block::{LINE_BITS, Line, line_of};
use bloom_filter::Params;
use hasher::KeyHasher;
pub use memory::prefetch;
pub use patterns::MAX_BITS_PER_WORD;
use patterns::{Patterns, TABLES, probes};
pub use sizing::Width;

/// Why a filter cannot be made.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum FastError {
    /// The bits are not whole lines, or the hashes cannot be shared out among the words.
    #[error("{} bits and {} hashes do not suit {} words a key", .1.bits(), .1.hashes(), *.0 as u8)]
    Shape(Width, Params),
    /// The system refused this many bytes.
    #[error("there is no memory for a filter of {0} bytes; lower the capacity or raise the rate")]
    OutOfMemory(u64),
}

/// A filter in which a key's bits lie in a few words of one cache line. No call waits for another.
pub struct FastFilter {
    width: Width,
    params: Params,
    hasher: KeyHasher,
    patterns: &'static Patterns,
    lines: Box<[Line]>,
}

impl FastFilter {
    /// An empty filter. [`Width::params_for`] gives the parameters for a rate.
    pub fn new(width: Width, params: Params) -> Result<Self, FastError> {
        let bits_per_word = params.hashes() / width as u32;
        if !params.bits().is_multiple_of(LINE_BITS)
            || !params.hashes().is_multiple_of(width as u32)
            || bits_per_word > MAX_BITS_PER_WORD
        {
            return Err(FastError::Shape(width, params));
        }
        let lines = memory::empty_lines((params.bits() / LINE_BITS) as usize)
            .ok_or(FastError::OutOfMemory(params.bits() / 8))?;
        let hasher = KeyHasher::new(params.seed());
        Ok(Self { width, params, hasher, patterns: &TABLES[bits_per_word as usize - 1], lines })
    }

    /// Adds `key`. A lookup that happens after this call returns will find it.
    #[inline(always)]
    pub fn insert(&self, key: &[u8]) {
        self.insert_hash(self.hash(key));
    }

    /// Whether `key` may have been inserted. While its insert is under way, either answer is right.
    #[inline(always)]
    pub fn contains(&self, key: &[u8]) -> bool {
        self.contains_hash(self.hash(key))
    }

    /// `key`'s hash under this filter's seed.
    #[inline(always)]
    pub fn hash(&self, key: &[u8]) -> u64 {
        self.hasher.hash(key)
    }

    /// [`insert`](Self::insert), for a key that is already hashed.
    #[inline(always)]
    pub fn insert_hash(&self, hash: u64) {
        // With a constant for the width, the compiler leaves no loop.
        match self.width {
            Width::One => self.set(1, hash),
            Width::Two => self.set(2, hash),
            _ => self.set_wide(hash),
        }
    }

    /// [`contains`](Self::contains), for a key that is already hashed.
    #[inline(always)]
    pub fn contains_hash(&self, hash: u64) -> bool {
        match self.width {
            Width::One => self.test(1, hash),
            Width::Two => self.test(2, hash),
            _ => self.test_wide(hash),
        }
    }

    /// How many words a key uses.
    pub fn width(&self) -> Width {
        self.width
    }

    /// The filter's shape. Its hashes are a key's bits in all its words together.
    pub fn params(&self) -> Params {
        self.params
    }

    /// The live bits.
    #[inline]
    pub fn lines(&self) -> &[Line] {
        &self.lines
    }

    /// Word `index` of the live bits, counting through all the lines.
    #[inline(always)]
    pub fn word(&self, index: usize) -> &AtomicU64 {
        memory::word(&self.lines, index)
    }

    #[inline(always)]
    fn line(&self, hash: u64) -> &Line {
        &self.lines[line_of(hash, self.lines.len())]
    }

    /// Out of line, like [`test_wide`](Self::test_wide), to keep the callers' loops short.
    #[cold]
    #[inline(never)]
    fn set_wide(&self, hash: u64) {
        if self.width == Width::Four { self.set(4, hash) } else { self.set(8, hash) }
    }

    #[cold]
    #[inline(never)]
    fn test_wide(&self, hash: u64) -> bool {
        if self.width == Width::Four { self.test(4, hash) } else { self.test(8, hash) }
    }

    #[inline(always)]
    fn set(&self, width: usize, hash: u64) {
        for probe in probes(self.patterns, self.lines.len(), width, hash) {
            // Relaxed, as in task 7: the bits publish no other data.
            self.word(probe.word).fetch_or(probe.mask, Relaxed);
        }
    }

    #[inline(always)]
    fn test(&self, width: usize, hash: u64) -> bool {
        let mut missing = 0;
        // No early exit: a mispredicted branch would throw away the loads of the keys that follow.
        for probe in probes(self.patterns, self.lines.len(), width, hash) {
            missing |= probe.mask & !self.word(probe.word).load(Relaxed);
        }
        missing == 0
    }
}

impl fmt::Debug for FastFilter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { width, params, .. } = self;
        f.debug_struct("FastFilter")
            .field("width", width)
            .field("params", params)
            .finish_non_exhaustive()
    }
}
