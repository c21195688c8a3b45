//! From a key to its fingerprint and its two buckets.

use bloom_filter::mix;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::CuckooFilter;

/// What is stored for a key, and where it may be.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Place {
    /// Never [`EMPTY`](crate::EMPTY).
    pub fingerprint: u16,
    /// Each is the [`other_bucket`](CuckooFilter::other_bucket) of the other.
    pub buckets: [usize; 2],
}

impl CuckooFilter {
    /// Where `key` belongs.
    #[inline]
    pub fn place_of(&self, key: &[u8]) -> Place {
        todo!()
    }

    /// The other place for a `fingerprint` that is in `bucket`. Asking twice leads back.
    #[inline]
    pub fn other_bucket(&self, bucket: usize, fingerprint: u16) -> usize {
        todo!()
    }
}
