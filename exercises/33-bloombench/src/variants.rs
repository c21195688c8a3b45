//! The filters under test. All hash alike, so that only their sharing differs.

use std::ops::{Deref, DerefMut};
use std::time::Duration;

use bloom_atomic::AtomicFilter;
use bloom_filter::BloomFilter;
use bloom_sharded::ShardedFilter;
use bloom_sizing::{SizeError, params_for};
use parking_lot::{Mutex, RwLock};

use crate::{clock, timed_lock};

/// One call on a filter.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Operation {
    /// Adds the key.
    Insert([u8; 8]),
    /// Asks about it.
    Contains([u8; 8]),
}

/// What came of an operation.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Outcome {
    /// Whether the filter now says yes to the key.
    pub is_present: bool,
    /// How long the call waited for a lock.
    pub waited: Duration,
}

/// Something that can be measured.
pub trait Target: Sync {
    /// Makes one call.
    fn apply(&self, operation: Operation) -> Outcome;
}

/// A way of sharing a filter.
#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "kebab-case")]
pub enum Variant {
    /// One mutex
    Mutex,
    /// One reader-writer lock, as in task 6
    RwLock,
    /// No lock: task 7
    Atomic,
    /// 32 reader-writer locks: task 8
    Sharded,
}

impl Variant {
    /// An empty filter of this kind, for `keys` keys at 1%.
    pub fn build(self, keys: u64) -> Result<Box<dyn Target>, SizeError> {
        const RATE: f64 = 0.01;
        let params = params_for(keys, RATE, 0)?;
        Ok(match self {
            Self::Mutex => Box::new(Mutex::new(BloomFilter::new(params))),
            Self::RwLock => Box::new(RwLock::new(BloomFilter::new(params))),
            Self::Atomic => Box::new(AtomicFilter::new(params)),
            Self::Sharded => Box::new(ShardedFilter::new(keys, RATE, 0)?),
        })
    }
}

impl Target for Mutex<BloomFilter> {
    fn apply(&self, operation: Operation) -> Outcome {
        let locked = timed_lock(clock, || self.try_lock(), || self.lock());
        match operation {
            Operation::Insert(key) => insert(locked, &key),
            Operation::Contains(key) => contains(locked, &key),
        }
    }
}

impl Target for RwLock<BloomFilter> {
    fn apply(&self, operation: Operation) -> Outcome {
        match operation {
            Operation::Insert(key) => {
                insert(timed_lock(clock, || self.try_write(), || self.write()), &key)
            }
            Operation::Contains(key) => {
                contains(timed_lock(clock, || self.try_read(), || self.read()), &key)
            }
        }
    }
}

impl Target for AtomicFilter {
    fn apply(&self, operation: Operation) -> Outcome {
        let is_present = match operation {
            Operation::Insert(key) => {
                self.insert(&key);
                true
            }
            Operation::Contains(key) => self.contains(&key),
        };
        Outcome { is_present, waited: Duration::ZERO }
    }
}

impl Target for ShardedFilter {
    fn apply(&self, operation: Operation) -> Outcome {
        let (Operation::Insert(key) | Operation::Contains(key)) = operation;
        self.shards()[self.shard_of(&key)].apply(operation)
    }
}

fn insert(
    (mut filter, waited): (impl DerefMut<Target = BloomFilter>, Duration),
    key: &[u8],
) -> Outcome {
    filter.insert(key);
    Outcome { is_present: true, waited }
}

fn contains((filter, waited): (impl Deref<Target = BloomFilter>, Duration), key: &[u8]) -> Outcome {
    Outcome { is_present: filter.contains(key), waited }
}
