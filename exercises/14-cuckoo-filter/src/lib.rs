//! A cuckoo filter: keys can be removed, and threads can share it.
#![allow(unused, reason = "the todo!()s use nothing yet; remove this line when they are gone")]

mod bucket;
mod place;

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};

use bucket::Bucket;
pub use bucket::{EMPTY, SLOTS};
use parking_lot::Mutex;
pub use place::Place;

/// How many kicks an insert considers before it gives up.
pub const MAX_KICKS: usize = 500;

/// The most buckets that a filter may have: 16 GiB of them.
pub const MAX_BUCKETS: u64 = 1 << 31;

/// Why a filter cannot be made, or take a key.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum CuckooError {
    /// The number of buckets is not a power of two from 2 to [`MAX_BUCKETS`].
    #[error("a cuckoo filter needs a power of two from 2 to {MAX_BUCKETS} buckets, not {0}")]
    Buckets(u64),
    /// No room was found for the key.
    #[error("the cuckoo filter has no room for this key; remove some, or make a larger one")]
    Full,
}

/// A set of 16-bit fingerprints that is wrong about at most one stranger in 8,000.
#[derive(Debug)]
pub struct CuckooFilter {
    seed: u64,
    /// Each is a [`Bucket`].
    buckets: Box<[AtomicU64]>,
    /// Held by whoever changes a bucket.
    writer: Mutex<()>,
}

impl CuckooFilter {
    /// An empty filter in which `keys` keys fill at most 90% of the slots.
    pub fn with_capacity(keys: u64, seed: u64) -> Result<Self, CuckooError> {
        // The spare buckets are for small tables, whose luck varies more.
        let buckets = (keys as f64 / (0.9 * SLOTS as f64)) as u64 + 8;
        Self::with_buckets(buckets.next_power_of_two(), seed)
    }

    /// An empty filter of `count` buckets.
    pub fn with_buckets(count: u64, seed: u64) -> Result<Self, CuckooError> {
        if !count.is_power_of_two() || !(2..=MAX_BUCKETS).contains(&count) {
            return Err(CuckooError::Buckets(count));
        }
        let buckets = (0..count).map(|_| AtomicU64::new(0)).collect();
        Ok(Self { seed, buckets, writer: Mutex::new(()) })
    }

    /// Stores one more copy of `key`'s fingerprint; there is room for eight at most. It may wait
    /// for other calls. After [`CuckooError::Full`], the filter holds the same keys as before.
    pub fn insert(&self, key: &[u8]) -> Result<(), CuckooError> {
        todo!()
    }

    /// Undoes one insert of `key`, and returns whether its fingerprint was there. It may wait for
    /// other calls. Removing a key that was never inserted can make another vanish.
    pub fn remove(&self, key: &[u8]) -> bool {
        todo!()
    }

    /// Whether `key` may be in the filter. A key that is in for the whole of this call is found,
    /// whatever other threads insert and remove meanwhile.
    #[inline]
    pub fn contains(&self, key: &[u8]) -> bool {
        todo!()
    }

    /// How many buckets there are: a power of two.
    #[inline]
    pub fn bucket_count(&self) -> usize {
        self.buckets.len()
    }

    /// What the slots of `bucket` hold.
    pub fn fingerprints_in(&self, bucket: usize) -> [u16; SLOTS] {
        let contents = self.read(bucket);
        std::array::from_fn(|slot| contents.get(slot))
    }

    #[inline]
    fn read(&self, bucket: usize) -> Bucket {
        Bucket(self.buckets[bucket].load(Acquire))
    }
}
