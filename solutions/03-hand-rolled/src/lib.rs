//! A classic Bloom filter, and the parameters and probes that its relatives share.

mod params;
mod probes;

pub use params::{MAX_BITS, MAX_HASHES, Params, ParamsError};
pub use probes::{Probe, mix};

/// A set that never forgets a key, and sometimes claims one that it was never given.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct BloomFilter {
    params: Params,
    words: Vec<u64>,
}

impl BloomFilter {
    /// An empty filter.
    pub fn new(params: Params) -> Self {
        Self { params, words: vec![0; params.word_count()] }
    }

    /// Adds `key`.
    #[inline]
    pub fn insert(&mut self, key: &[u8]) {
        for probe in self.params.probes(key) {
            self.words[probe.word] |= probe.mask;
        }
    }

    /// `false` if `key` was never inserted; `true` if it probably was.
    #[inline]
    pub fn contains(&self, key: &[u8]) -> bool {
        self.params.probes(key).all(|probe| self.words[probe.word] & probe.mask != 0)
    }

    /// A filter with the bits of an earlier one.
    pub fn from_words(params: Params, words: Vec<u64>) -> Result<Self, ParamsError> {
        params.validate(&words)?;
        Ok(Self { params, words })
    }

    /// The filter's shape.
    pub fn params(&self) -> Params {
        self.params
    }

    /// The bits, laid out as [`Probe::at`] says.
    pub fn words(&self) -> &[u64] {
        &self.words
    }

    /// [`words`](Self::words), without a copy.
    pub fn into_words(self) -> Vec<u64> {
        self.words
    }
}
