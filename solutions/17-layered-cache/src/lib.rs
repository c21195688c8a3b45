//! A cache in three layers: recent values, a filter of all keys, and a slow source.

mod recent;
mod source;

use std::num::NonZeroUsize;

use bloom_atomic::AtomicFilter;
use bloom_filter::Params;
use parking_lot::Mutex;
use recent::Recent;
pub use source::{Source, SourceError, Value};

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
        let filter = AtomicFilter::new(params);
        source.scan(&mut |key| filter.insert(key))?;
        Ok(Self { recent: Mutex::new(Recent::new(capacity)), filter, source })
    }

    /// The value under `key`, no older than that of any `put` that has returned.
    ///
    /// Reads the source only if the value is not cached and the filter says maybe, and keeps no
    /// other caller waiting while it does, not even one with the same key. Errors and absences are
    /// not cached.
    pub fn get(&self, key: &[u8]) -> Result<Option<Value>, SourceError> {
        // The filter goes first because it takes no lock, and it knows every cached key.
        if !self.filter.contains(key) {
            return Ok(None);
        }
        let lease = {
            let mut recent = self.recent.lock();
            if let Some(value) = recent.get(key) {
                return Ok(Some(value));
            }
            recent.lease(key)
        };
        let found = self.source.read(key);
        self.recent.lock().fill(key, lease, found.clone().unwrap_or(None));
        found
    }

    /// Writes `value` to the source. A row that the source refuses leaves no trace, and one that
    /// it shows to anybody is never reported absent here. Other keys' cached values stay,
    /// unless one must make room.
    pub fn put(&self, key: &[u8], value: Value) -> Result<(), SourceError> {
        let prepared = self.source.prepare(key, value)?;
        self.filter.insert(key);
        self.source.commit(prepared);
        // Forget, not overwrite: two puts may reach this line in the other order than they committed.
        self.recent.lock().forget(key);
        Ok(())
    }

    /// The source, for reading.
    pub fn source(&self) -> &S {
        &self.source
    }
}
