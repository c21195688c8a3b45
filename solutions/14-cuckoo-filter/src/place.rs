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
        let hash = xxh3_64_with_seed(key, self.seed);
        // From opposite ends of the hash: bits that chose the bucket tell its keys apart no more.
        let fingerprint = ((hash >> 48) as u16).max(1);
        let first = hash as usize & (self.bucket_count() - 1);
        Place { fingerprint, buckets: [first, self.other_bucket(first, fingerprint)] }
    }

    /// The other place for a `fingerprint` that is in `bucket`. Asking twice leads back.
    #[inline]
    pub fn other_bucket(&self, bucket: usize, fingerprint: u16) -> usize {
        // The 1 makes sure that it is another bucket.
        bucket ^ (mix(fingerprint.into()) as usize | 1) & (self.bucket_count() - 1)
    }
}
