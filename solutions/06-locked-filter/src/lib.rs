//! The library's filter, shared between threads behind a reader-writer lock.

use fastbloom::BloomFilter;
use parking_lot::RwLock;

/// A filter that any number of threads may use through `&self`.
#[derive(Debug)]
pub struct LockedFilter {
    filter: RwLock<BloomFilter>,
}

impl LockedFilter {
    /// Takes over `filter`, with whatever keys it holds.
    pub fn new(filter: BloomFilter) -> Self {
        Self { filter: RwLock::new(filter) }
    }

    /// Adds `key`, waiting for other threads if it must.
    pub fn insert(&self, key: &[u8]) {
        self.filter.write().insert(key);
    }

    /// Whether `key` may have been inserted. It may wait for an insert, but never for a lookup.
    pub fn contains(&self, key: &[u8]) -> bool {
        self.filter.read().contains(key)
    }

    /// Adds `key`, and returns whether it was absent. Of several threads that bring the same
    /// absent key, exactly one gets `true`.
    pub fn insert_if_new(&self, key: &[u8]) -> bool {
        // One guard across the test and the insert, so no other thread can act between them.
        let mut filter = self.filter.write();
        let is_new = !filter.contains(key);
        filter.insert(key);
        is_new
    }
}
