//! A lock-free Bloom filter: task 3's words, made atomic.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use bloom_filter::{BloomFilter, Params};

/// A filter that any number of threads may use through `&self`, none ever waiting for another.
#[derive(Debug)]
pub struct AtomicFilter {
    params: Params,
    /// Laid out as in [`BloomFilter`].
    words: Box<[AtomicU64]>,
}

impl AtomicFilter {
    /// An empty filter.
    pub fn new(params: Params) -> Self {
        BloomFilter::new(params).into()
    }

    /// Adds `key`. A lookup that happens after this call returns will find it.
    #[inline]
    pub fn insert(&self, key: &[u8]) {
        for probe in self.params.probes(key) {
            // One read-modify-write, so a neighbour's bit in this word cannot be overwritten.
            // Relaxed: the bits publish no other data.
            self.words[probe.word].fetch_or(probe.mask, Relaxed);
        }
    }

    /// Whether `key` may have been inserted. While its insert is under way, either answer is right.
    #[inline]
    pub fn contains(&self, key: &[u8]) -> bool {
        self.params.probes(key).all(|probe| self.words[probe.word].load(Relaxed) & probe.mask != 0)
    }

    /// The filter's shape.
    pub fn params(&self) -> Params {
        self.params
    }

    /// The live bits.
    pub fn words(&self) -> &[AtomicU64] {
        &self.words
    }

    /// A plain copy, with every key whose insert happened before this call.
    ///
    /// # Panics
    ///
    /// If a bit past the filter's last has been set through [`words`](Self::words).
    pub fn to_plain(&self) -> BloomFilter {
        let words = self.words.iter().map(|word| word.load(Relaxed)).collect();
        BloomFilter::from_words(self.params, words).expect("only the filter's own bits are set")
    }
}

impl From<BloomFilter> for AtomicFilter {
    fn from(plain: BloomFilter) -> Self {
        let params = plain.params();
        Self { params, words: plain.into_words().into_iter().map(AtomicU64::new).collect() }
    }
}
