//! A cuckoo filter: keys can be removed, and threads can share it.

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
    /// Raised just before a fingerprint leaves a slot, so that a lookup can tell if one has.
    departures: AtomicU64,
}

/// A bucket that the search for room has reached.
#[derive(Clone, Copy)]
struct Visit {
    bucket: usize,
    /// The earlier visit, and the slot in its bucket, whose fingerprint would be kicked here.
    kicked_from: Option<(usize, usize)>,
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
        Ok(Self { seed, buckets, writer: Mutex::new(()), departures: AtomicU64::new(0) })
    }

    /// Stores one more copy of `key`'s fingerprint; there is room for eight at most. It may wait
    /// for other calls. After [`CuckooError::Full`], the filter holds the same keys as before.
    pub fn insert(&self, key: &[u8]) -> Result<(), CuckooError> {
        let Place { fingerprint, buckets } = self.place_of(key);
        let _writer = self.writer.lock();
        let (bucket, slot) = self
            .find(buckets, EMPTY)
            .or_else(|| self.make_room(buckets))
            .ok_or(CuckooError::Full)?;
        self.write(bucket, slot, fingerprint);
        Ok(())
    }

    /// Undoes one insert of `key`, and returns whether its fingerprint was there. It may wait for
    /// other calls. Removing a key that was never inserted can make another vanish.
    pub fn remove(&self, key: &[u8]) -> bool {
        let Place { fingerprint, buckets } = self.place_of(key);
        let _writer = self.writer.lock();
        self.find(buckets, fingerprint)
            .map(|(bucket, slot)| self.write(bucket, slot, EMPTY))
            .is_some()
    }

    /// Whether `key` may be in the filter. A key that is in for the whole of this call is found,
    /// whatever other threads insert and remove meanwhile.
    #[inline]
    pub fn contains(&self, key: &[u8]) -> bool {
        let Place { fingerprint, buckets } = self.place_of(key);
        loop {
            // Acquire pairs with the Release in `write`: an entry whose departure is counted here
            // can be seen in its new bucket.
            let departures = self.departures.load(Acquire);
            let [first, second] = buckets.map(|bucket| self.read(bucket).find(fingerprint));
            // A yes needs no proof. A no does: the entry may have moved behind our back.
            let is_found = first.is_some() | second.is_some();
            if is_found || self.departures.load(Relaxed) == departures {
                return is_found;
            }
        }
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

    /// The bucket and the slot in which one of `buckets` holds `fingerprint`.
    fn find(&self, buckets: [usize; 2], fingerprint: u16) -> Option<(usize, usize)> {
        buckets.into_iter().find_map(|bucket| Some((bucket, self.read(bucket).find(fingerprint)?)))
    }

    /// Gives a slot in one of two full buckets whose fingerprint now has a copy elsewhere. It moves
    /// nothing until it knows a whole chain of kicks that ends in a free slot.
    fn make_room(&self, buckets: [usize; 2]) -> Option<(usize, usize)> {
        let mut visits = Vec::with_capacity(32);
        visits.extend(buckets.map(|bucket| Visit { bucket, kicked_from: None }));
        // Breadth first, so the chain is a shortest one and passes through no bucket twice.
        for kick in 0..MAX_KICKS {
            let (visit, slot) = (kick / SLOTS, kick % SLOTS);
            let from = visits[visit].bucket;
            let bucket = self.other_bucket(from, self.read(from).get(slot));
            visits.push(Visit { bucket, kicked_from: Some((visit, slot)) });
            if let Some(free_slot) = self.read(bucket).find(EMPTY) {
                return Some(self.kick_along(&visits, free_slot));
            }
        }
        None
    }

    /// Makes the kicks that lead to the last visit, last first: each fingerprint is copied to its
    /// new slot before the next one overwrites its old.
    fn kick_along(&self, visits: &[Visit], free_slot: usize) -> (usize, usize) {
        let (mut to, mut to_slot) = (visits[visits.len() - 1], free_slot);
        while let Some((visit, slot)) = to.kicked_from {
            self.write(to.bucket, to_slot, self.read(visits[visit].bucket).get(slot));
            (to, to_slot) = (visits[visit], slot);
        }
        (to.bucket, to_slot)
    }

    #[inline]
    fn read(&self, bucket: usize) -> Bucket {
        // Acquire pairs with the store in `write`: who sees a departure also sees it counted.
        Bucket(self.buckets[bucket].load(Acquire))
    }

    /// Only for the holder of `writer`.
    fn write(&self, bucket: usize, slot: usize, fingerprint: u16) {
        let old = self.read(bucket);
        if old.get(slot) != EMPTY {
            self.departures.store(self.departures.load(Relaxed) + 1, Release);
        }
        self.buckets[bucket].store(old.with(slot, fingerprint).0, Release);
    }
}
