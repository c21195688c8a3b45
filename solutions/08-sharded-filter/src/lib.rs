//! One filter cut into 32, each with a lock of its own, so that writers seldom meet.

use bloom_filter::{BloomFilter, Params};
use bloom_sizing::{SizeError, params_for};
use crossbeam_utils::CachePadded;
use parking_lot::RwLock;
use xxhash_rust::xxh3::xxh3_64_with_seed;

/// How many shards there are.
pub const SHARDS: usize = 32;

/// One part of the filter with its lock, on cache lines that it shares with no other.
pub type Shard = CachePadded<RwLock<BloomFilter>>;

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
        // Keys fall into shards at random, so a shard's load has a standard deviation of √mean.
        let mean = keys.div_ceil(SHARDS as u64);
        let params = params_for(mean + 3 * mean.isqrt(), rate, seed)?;
        let shard = |_| CachePadded::new(RwLock::new(BloomFilter::new(params)));
        Ok(Self { params, shards: (0..SHARDS).map(shard).collect() })
    }

    /// The index of the one shard that `key` belongs to.
    #[inline]
    pub fn shard_of(&self, key: &[u8]) -> usize {
        // Another seed than the probes', so that keys in one shard have nothing else in common.
        xxh3_64_with_seed(key, !self.params.seed()) as usize % SHARDS
    }

    /// Adds `key`.
    #[inline]
    pub fn insert(&self, key: &[u8]) {
        self.shards[self.shard_of(key)].write().insert(key);
    }

    /// Whether `key` may have been inserted.
    #[inline]
    pub fn contains(&self, key: &[u8]) -> bool {
        self.shards[self.shard_of(key)].read().contains(key)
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
