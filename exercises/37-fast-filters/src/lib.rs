//! Bloom filters that touch one word or a few for each key, with batches that prefetch.
#![allow(unused, reason = "the todo!()s use nothing yet; remove this line when they are gone")]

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
        todo!()
    }

    /// [`contains`](Self::contains), for a key that is already hashed.
    #[inline(always)]
    pub fn contains_hash(&self, hash: u64) -> bool {
        todo!()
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
