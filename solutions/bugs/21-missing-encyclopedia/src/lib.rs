//! The URLs that a crawl has visited. Sharded, so that the fetchers seldom wait for each other.

use bloom_filter::BloomFilter;
use bloom_sizing::{SizeError, params_for};
use parking_lot::RwLock;
use xxhash_rust::xxh3::xxh3_64_with_seed;

const SHARDS: u64 = 16;
// The seeds are fixed, so that a crawl can be replayed.
const FILTER_SEED: u64 = 1;
const SHARD_SEED: u64 = 2;

/// A page's address.
#[derive(Debug, Clone, Copy)]
pub struct Url<'a> {
    /// Such as `example.org`.
    pub host: &'a str,
    /// Such as `/about`.
    pub path: &'a str,
}

impl Url<'_> {
    fn key(self) -> Vec<u8> {
        [self.host, self.path].concat().into_bytes()
    }
}

/// The visited set. All fetchers share one.
#[derive(Debug)]
pub struct Visited {
    shards: Vec<RwLock<BloomFilter>>,
}

impl Visited {
    /// For a crawl of `pages` pages, by the end of which a share `rate` of new links is lost.
    pub fn new(pages: u64, rate: f64) -> Result<Self, SizeError> {
        let params = params_for(pages.div_ceil(SHARDS), rate, FILTER_SEED)?;
        Ok(Self { shards: (0..SHARDS).map(|_| RwLock::new(BloomFilter::new(params))).collect() })
    }

    /// Notes a visit.
    pub fn insert(&self, url: Url) {
        self.shard(url).write().insert(&url.key());
    }

    /// Whether to discard a link.
    pub fn contains(&self, url: Url) -> bool {
        self.shard(url).read().contains(&url.key())
    }

    /// The memory in use.
    pub fn size_in_bytes(&self) -> usize {
        self.shards.iter().map(|shard| size_of_val(shard.read().words())).sum()
    }

    fn shard(&self, url: Url) -> &RwLock<BloomFilter> {
        let hash = xxh3_64_with_seed(&url.key(), SHARD_SEED);
        &self.shards[(hash % SHARDS) as usize]
    }
}
