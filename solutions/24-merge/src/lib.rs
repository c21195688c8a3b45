//! The union of Bloom filters, plain or in use.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use bloom_atomic::AtomicFilter;
use bloom_filter::{BloomFilter, Params};

/// How two filters differ, so that a key has other bits in one than in the other.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum MergeError {
    /// In size: ours, then theirs.
    #[error("a filter of {0} bits cannot take in one of {1}")]
    Bits(u64, u64),
    /// In the number of hashes: ours, then theirs.
    #[error("a filter with {0} hashes cannot take in one with {1}")]
    Hashes(u32, u32),
    /// In seed.
    #[error("the filters have different seeds; make both with the same one")]
    Seed,
}

/// Refuses filters that cannot be merged, naming the first of bits, hashes and seed that differs.
pub fn check_compatible(ours: Params, theirs: Params) -> Result<(), MergeError> {
    if ours.bits() != theirs.bits() {
        Err(MergeError::Bits(ours.bits(), theirs.bits()))
    } else if ours.hashes() != theirs.hashes() {
        Err(MergeError::Hashes(ours.hashes(), theirs.hashes()))
    } else if ours.seed() != theirs.seed() {
        Err(MergeError::Seed)
    } else {
        Ok(())
    }
}

/// The filter that inserting the keys of both would have made.
pub fn union(ours: &BloomFilter, theirs: &BloomFilter) -> Result<BloomFilter, MergeError> {
    check_compatible(ours.params(), theirs.params())?;
    let words = ours.words().iter().zip(theirs.words()).map(|(ours, theirs)| ours | theirs);
    Ok(BloomFilter::from_words(ours.params(), words.collect()).expect("both have this shape"))
}

/// Adds every key of `theirs` to `live`, while other threads insert, look up and merge. A lookup
/// that happens after this call returns finds them all. An error changes nothing.
pub fn merge_into(live: &AtomicFilter, theirs: &BloomFilter) -> Result<(), MergeError> {
    check_compatible(live.params(), theirs.params())?;
    or_words(live.words(), theirs.words().iter().copied());
    Ok(())
}

/// Sets in each `live` word the bits of its counterpart in `theirs`. No bit that is set, or that
/// another thread sets meanwhile, is ever clear again. A word that gains nothing is only read.
pub fn or_words<'a>(
    live: impl IntoIterator<Item = &'a AtomicU64>,
    theirs: impl IntoIterator<Item = u64>,
) {
    for (word, bits) in live.into_iter().zip(theirs) {
        // Replicas mostly agree, and a load leaves the cache line with the cores that read it.
        if bits & !word.load(Relaxed) != 0 {
            // Relaxed, as in an insert: the bits publish no other data.
            word.fetch_or(bits, Relaxed);
        }
    }
}
