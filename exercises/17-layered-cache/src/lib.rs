//! A cache in three layers: recent values, a filter of all keys, and a slow source.
#![allow(unused, reason = "the todo!()s use nothing yet; remove this line when they are gone")]

mod source;

use std::num::NonZeroUsize;

use bloom_atomic::AtomicFilter;
use bloom_filter::Params;
use lru::LruCache;
use parking_lot::Mutex;
pub use source::{Source, SourceError, Value};

/// What the lock guards. Add whatever else you need.
struct Recent {
    values: LruCache<Vec<u8>, Value>,
}

/// Stands in front of a [`Source`]. Every write to the source must go through it.
pub struct Cache<S> {
    recent: Mutex<Recent>,
    /// Holds every key of the source, cached or not.
    filter: AtomicFilter,
    source: S,
}

impl<S: Source> Cache<S> {
    /// Keeps at most `capacity` values, dropping the least recently used, and a filter of the
    /// shape `params`, which it fills by one scan of the source.
    pub fn new(source: S, capacity: NonZeroUsize, params: Params) -> Result<Self, SourceError> {
        todo!()
    }

    /// The value under `key`, no older than that of any `put` that has returned.
    ///
    /// Reads the source only if the value is not cached and the filter says maybe, and keeps no
    /// other caller waiting while it does, not even one with the same key. Errors and absences are
    /// not cached.
    pub fn get(&self, key: &[u8]) -> Result<Option<Value>, SourceError> {
        todo!()
    }

    /// Writes `value` to the source. A row that the source refuses leaves no trace, and one that
    /// it shows to anybody is never reported absent here. Other keys' cached values stay,
    /// unless one must make room.
    pub fn put(&self, key: &[u8], value: Value) -> Result<(), SourceError> {
        todo!()
    }

    /// The source, for reading.
    pub fn source(&self) -> &S {
        &self.source
    }
}
