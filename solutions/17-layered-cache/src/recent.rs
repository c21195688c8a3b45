//! The fast layer: recently used values, and who may add to them.

use std::collections::HashMap;
use std::num::NonZeroUsize;

use lru::LruCache;

use crate::Value;

/// Permission to cache what a read of the source returns. A write to the key revokes it.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Lease(u64);

pub(crate) struct Recent {
    values: LruCache<Vec<u8>, Value>,
    /// The keys that are being read from the source just now.
    leases: HashMap<Vec<u8>, Lease>,
    leases_issued: u64,
}

impl Recent {
    pub fn new(capacity: NonZeroUsize) -> Self {
        Self { values: LruCache::new(capacity), leases: HashMap::new(), leases_issued: 0 }
    }

    pub fn get(&mut self, key: &[u8]) -> Option<Value> {
        self.values.get(key).cloned()
    }

    /// Readers of one key share a lease, so that they cannot keep cancelling each other.
    pub fn lease(&mut self, key: &[u8]) -> Lease {
        self.leases_issued += 1;
        *self.leases.entry(key.to_vec()).or_insert(Lease(self.leases_issued))
    }

    /// Ends `lease`, and caches `value` unless the key has been written meanwhile.
    pub fn fill(&mut self, key: &[u8], lease: Lease, value: Option<Value>) {
        if self.leases.get(key) == Some(&lease) {
            self.leases.remove(key);
            if let Some(value) = value {
                self.values.put(key.to_vec(), value);
            }
        }
    }

    /// Drops `key`'s value, both the cached one and any that is on its way.
    pub fn forget(&mut self, key: &[u8]) {
        self.values.pop(key);
        self.leases.remove(key);
    }
}
