//! The library's filter, shared between threads behind a reader-writer lock.
#![allow(unused, reason = "the todo!()s use nothing yet; remove this line when they are gone")]

use fastbloom::BloomFilter;
use parking_lot::RwLock;

/// A filter that any number of threads may use through `&self`.
#[derive(Debug)]
pub struct LockedFilter {
    // The filter and its lock go here.
}

impl LockedFilter {
    /// Takes over `filter`, with whatever keys it holds.
    pub fn new(filter: BloomFilter) -> Self {
        todo!()
    }

    /// Adds `key`, waiting for other threads if it must.
    pub fn insert(&self, key: &[u8]) {
        todo!()
    }

    /// Whether `key` may have been inserted. It may wait for an insert, but never for a lookup.
    pub fn contains(&self, key: &[u8]) -> bool {
        todo!()
    }

    /// Adds `key`, and returns whether it was absent. Of several threads that bring the same
    /// absent key, exactly one gets `true`.
    pub fn insert_if_new(&self, key: &[u8]) -> bool {
        todo!()
    }
}
