//! One filter cut into 32, each with a lock of its own, so that writers seldom meet.
#![allow(unused, reason = "the todo!()s use nothing yet; remove this line when they are gone")]

use bloom_filter::{BloomFilter, Params};
use bloom_sizing::{SizeError, params_for};
use crossbeam_utils::CachePadded;
use parking_lot::RwLock;
use xxhash_rust::xxh3::xxh3_64_with_seed;

/// How many shards there are.
pub const SHARDS: usize = 32;

/// One part of the filter with its lock, on cache lines that it shares with no other.
pub type Shard = (); // Replace `()`.

/// A filter in which a thread waits only for threads that are using the same shard.
#[derive(Debug)]
pub struct ShardedFilter {
    /// The shape of each shard.
    params: Params,
    shards: Box<[Shard]>,
}

impl ShardedFilter {
    /// A filter for `keys` keys in all, at a false-positive rate of at most `rate`.
    pub fn new(keys: u64, rate: f64, seed: u64) -> Result<Self, SizeError> {
        todo!()
    }

    /// The index of the one shard that `key` belongs to.
    #[inline]
    pub fn shard_of(&self, key: &[u8]) -> usize {
        todo!()
    }

    /// Adds `key`.
    #[inline]
    pub fn insert(&self, key: &[u8]) {
        todo!()
    }

    /// Whether `key` may have been inserted.
    #[inline]
    pub fn contains(&self, key: &[u8]) -> bool {
        todo!()
    }

    /// The shape of each shard.
    pub fn shard_params(&self) -> Params {
        self.params
    }

    /// The shards, in order.
    pub fn shards(&self) -> &[Shard] {
        &self.shards
    }
}
