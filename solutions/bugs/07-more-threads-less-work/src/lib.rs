//! Drops the telemetry events that the queue delivers twice.
//!
//! A repeat always arrives on the same partition as the original, so each partition has a filter of
//! its own, and its consumer thread never waits for another.

use std::array;

use bloom_filter::{BloomFilter, Params};
use crossbeam_utils::CachePadded;
use parking_lot::Mutex;

/// How many partitions the queue has.
pub const PARTITIONS: usize = 16;

/// What the consumers have seen.
#[derive(Debug)]
pub struct Ingester {
    /// Padded, so that taking one lock does not take its neighbour's cache line.
    partitions: [CachePadded<Mutex<BloomFilter>>; PARTITIONS],
}

impl Ingester {
    /// `params` is the shape of each partition's filter.
    pub fn new(params: Params) -> Self {
        Self { partitions: array::from_fn(|_| Mutex::new(BloomFilter::new(params)).into()) }
    }

    /// Whether `event` is new on this partition. From now on it is not.
    pub fn admit(&self, partition: usize, event: &[u8]) -> bool {
        let mut seen = self.partition(partition).lock();
        let is_new = !seen.contains(event);
        if is_new {
            seen.insert(event);
        }
        is_new
    }

    /// One partition's filter, for handing over when the queue is rebalanced.
    pub fn partition(&self, index: usize) -> &Mutex<BloomFilter> {
        &self.partitions[index]
    }
}
