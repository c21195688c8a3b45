//! All that threads share. The model builds this folder alone, so it cannot use `crate::`.
#![allow(unused, reason = "the todo!()s use nothing yet; remove this line when they are gone")]

mod status;
mod store;

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use bloom_atomic::AtomicFilter;
use bloom_filter::{BloomFilter, Params};
use bloom_rebuild::RebuildableFilter;
use bloom_sizing::{SizeError, params_for};
use bloom_snapshot::SnapshotError;
use bloom_stats::Stats;
use parking_lot::{Mutex, RwLock};
pub use status::Status;
pub use store::{Store, StoreError};

/// Why a call did nothing.
#[derive(Debug, thiserror::Error)]
pub enum ServiceError {
    /// The store failed, or refused the row.
    #[error(transparent)]
    Store(#[from] StoreError),
    /// There is no filter of that capacity and rate.
    #[error(transparent)]
    Size(#[from] SizeError),
    /// The snapshot is not sound.
    #[error(transparent)]
    Snapshot(#[from] SnapshotError),
    /// A snapshot's file could not be read, written or removed.
    #[error("{}: {}", .0.display(), .1)]
    File(std::path::PathBuf, std::io::Error),
    /// The service has been shut down.
    #[error("the service has been shut down")]
    ShutDown,
}

/// A [`Store`] and its filter. Any thread may call any method at any time.
///
/// Reloads, rebuilds and shutdown take effect one at a time; each waits for the one in progress.
pub struct Service<S> {
    store: S,
    filter: RebuildableFilter,
    stats: Stats,
    // Add the kill switch, and what puts writes, reloads, rebuilds and shutdown in order.
}

impl<S: Store> Service<S> {
    /// Fills a filter of the shape `params` by one scan of `store`.
    pub fn new(store: S, params: Params) -> Result<Self, ServiceError> {
        let mut filter = BloomFilter::new(params);
        store.scan(&mut |key| filter.insert(key))?;
        Ok(Self::with_filter(store, filter))
    }

    /// Starts with no scan, from a `filter` that must hold every key of `store`.
    pub fn with_filter(store: S, filter: BloomFilter) -> Self {
        todo!()
    }

    /// Writes `row` to the store. A row that is refused leaves no trace, and one that can be seen
    /// is never denied. It runs beside other inserts, and does not wait for a scan, not even
    /// behind a shutdown that does.
    pub fn insert(&self, key: &[u8], row: S::Row) -> Result<(), ServiceError> {
        todo!()
    }

    /// `false` only if the store does not have `key`. It takes no lock, but 1% of its maybes are
    /// confirmed with the store, for the statistics alone. It still works after shutdown.
    pub fn may_contain(&self, key: &[u8]) -> bool {
        todo!()
    }

    /// The kill switch. While it is on, every lookup says maybe and none is counted. Inserts still
    /// reach the filter, so it can be turned off at any moment. It never waits.
    pub fn set_bypassed(&self, is_bypassed: bool) {
        todo!()
    }

    /// Takes in the keys of `snapshot`, such as those of rows that were bulk-loaded into the store,
    /// and loses none. One of the same shape is merged, with no scan. One of another shape becomes
    /// the filter, once it has been refilled from the store. Lookups and inserts go on.
    pub fn reload(&self, snapshot: &[u8]) -> Result<(), ServiceError> {
        todo!()
    }

    /// Replaces the filter with one of the same seed for `capacity` keys at `rate`, filled from the
    /// store. Lookups and inserts go on.
    pub fn rebuild(&self, capacity: u64, rate: f64) -> Result<(), ServiceError> {
        todo!()
    }

    /// Refuses all later inserts, reloads and rebuilds, waits for those in flight, and returns a
    /// snapshot with the keys of every one that succeeded. A second call returns the same.
    pub fn shutdown(&self) -> Vec<u8> {
        todo!()
    }

    /// The figures for monitoring. It reads the shape and every word of one filter, and takes no
    /// lock.
    pub fn status(&self) -> Status {
        todo!()
    }

    /// The store, for reading.
    pub fn store(&self) -> &S {
        &self.store
    }
}
