//! All that threads share. The model builds this folder alone, so it cannot use `crate::`.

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
use parking_lot::{Mutex, MutexGuard, RwLock};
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
    is_bypassed: AtomicBool,
    /// Held for the whole of a reload, a rebuild or a shutdown. Always taken before `is_open`.
    maintenance: Mutex<()>,
    /// Writers share this until they have committed, so closing it waits for the last of them.
    is_open: RwLock<bool>,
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
        Self {
            store,
            filter: RebuildableFilter::new(filter.into()),
            stats: Stats::default(),
            is_bypassed: AtomicBool::new(false),
            maintenance: Mutex::new(()),
            is_open: RwLock::new(true),
        }
    }

    /// Writes `row` to the store. A row that is refused leaves no trace, and one that can be seen
    /// is never denied. It runs beside other inserts, and does not wait for a scan, not even
    /// behind a shutdown that does.
    pub fn insert(&self, key: &[u8], row: S::Row) -> Result<(), ServiceError> {
        let is_open = self.is_open.read();
        if !*is_open {
            return Err(ServiceError::ShutDown);
        }
        let prepared = self.store.prepare(key, row)?;
        self.filter.insert(key, || self.store.commit(prepared));
        Ok(())
    }

    /// `false` only if the store does not have `key`. It takes no lock, but 1% of its maybes are
    /// confirmed with the store, for the statistics alone. It still works after shutdown.
    pub fn may_contain(&self, key: &[u8]) -> bool {
        // Relaxed: the switch publishes nothing, and either answer is safe while it moves.
        if self.is_bypassed.load(Relaxed) {
            return true;
        }
        let answer = self.filter.contains(key);
        self.stats.record(answer, || self.store.contains(key).ok());
        answer
    }

    /// The kill switch. While it is on, every lookup says maybe and none is counted. Inserts still
    /// reach the filter, so it can be turned off at any moment. It never waits.
    pub fn set_bypassed(&self, is_bypassed: bool) {
        self.is_bypassed.store(is_bypassed, Relaxed);
    }

    /// Takes in the keys of `snapshot`, such as those of rows that were bulk-loaded into the store,
    /// and loses none. One of the same shape is merged, with no scan. One of another shape becomes
    /// the filter, once it has been refilled from the store. Lookups and inserts go on.
    pub fn reload(&self, snapshot: &[u8]) -> Result<(), ServiceError> {
        let loaded = bloom_snapshot::decode(snapshot)?;
        let _turn = self.begin_maintenance()?;
        if bloom_merge::merge_into(&self.filter.current(), &loaded).is_err() {
            let fresh = Arc::new(AtomicFilter::from(loaded));
            self.filter.rebuild_onto(fresh, |visit| self.store.scan(visit))?;
        }
        Ok(())
    }

    /// Replaces the filter with one of the same seed for `capacity` keys at `rate`, filled from the
    /// store. Lookups and inserts go on.
    pub fn rebuild(&self, capacity: u64, rate: f64) -> Result<(), ServiceError> {
        let _turn = self.begin_maintenance()?;
        let params = params_for(capacity, rate, self.filter.current().params().seed())?;
        Ok(self.filter.rebuild(params, |visit| self.store.scan(visit))?)
    }

    /// Refuses all later inserts, reloads and rebuilds, waits for those in flight, and returns a
    /// snapshot with the keys of every one that succeeded. A second call returns the same.
    pub fn shutdown(&self) -> Vec<u8> {
        let _turn = self.maintenance.lock();
        *self.is_open.write() = false;
        bloom_snapshot::encode(&self.filter.current().to_plain())
    }

    /// The figures for monitoring. It reads the shape and every word of one filter, and takes no
    /// lock.
    pub fn status(&self) -> Status {
        let filter = self.filter.current();
        let set_bits = filter.words().iter().map(|word| u64::from(word.load(Relaxed).count_ones()));
        Status {
            params: filter.params(),
            set_bits: set_bits.sum(),
            counts: self.stats.counts(),
            is_bypassed: self.is_bypassed.load(Relaxed),
        }
    }

    /// The store, for reading.
    pub fn store(&self) -> &S {
        &self.store
    }

    /// Shutdown needs the same lock, so the service stays open while the guard is held.
    fn begin_maintenance(&self) -> Result<MutexGuard<'_, ()>, ServiceError> {
        let turn = self.maintenance.lock();
        if *self.is_open.read() { Ok(turn) } else { Err(ServiceError::ShutDown) }
    }
}
