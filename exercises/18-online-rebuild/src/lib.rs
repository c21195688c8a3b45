//! A filter that can be rebuilt from its store, at any size, while it is in use.
#![allow(unused, reason = "the todo!()s use nothing yet; remove this line when they are gone")]

use std::sync::Arc;

use bloom_atomic::AtomicFilter;
use bloom_filter::Params;
use bloom_reload::SwapCell;
use parking_lot::{Mutex, RwLock};

/// Never denies a key that has been committed through [`insert`](Self::insert), before, during or
/// after a rebuild.
#[derive(Debug)]
pub struct RebuildableFilter {
    /// Answers the lookups.
    live: SwapCell<AtomicFilter>,
    // Add what writers and rebuilds need to keep in step.
}

impl RebuildableFilter {
    /// Answers from `filter` until the first rebuild.
    pub fn new(filter: AtomicFilter) -> Self {
        todo!()
    }

    /// Whether `key` may be in the store. It never waits.
    #[inline]
    pub fn contains(&self, key: &[u8]) -> bool {
        todo!()
    }

    /// Adds `key`, then calls `commit`, which makes its row visible in the store. Whatever may
    /// refuse the row belongs before this call, and `commit` must not insert or rebuild.
    ///
    /// Inserts run side by side. One may wait while a rebuild begins or ends, but not for its scan.
    pub fn insert<T>(&self, key: &[u8], commit: impl FnOnce() -> T) -> T {
        todo!()
    }

    /// Replaces the filter with one of the shape `params`, which holds the keys that `scan` passes
    /// to its argument and those that are inserted meanwhile. `scan` must pass every key that was
    /// committed before it was called; it may miss later ones.
    ///
    /// Waits for any other rebuild, and for inserts in flight. If `scan` fails or panics, the old
    /// filter carries on and the new one is freed.
    pub fn rebuild<E>(
        &self,
        params: Params,
        scan: impl FnOnce(&mut dyn FnMut(&[u8])) -> Result<(), E>,
    ) -> Result<(), E> {
        self.rebuild_onto(Arc::new(AtomicFilter::new(params)), scan)
    }

    /// [`rebuild`](Self::rebuild), starting from `fresh` and whatever it holds already.
    pub fn rebuild_onto<E>(
        &self,
        fresh: Arc<AtomicFilter>,
        scan: impl FnOnce(&mut dyn FnMut(&[u8])) -> Result<(), E>,
    ) -> Result<(), E> {
        todo!()
    }

    /// The filter that answers lookups now. A rebuild drops what is written to it directly.
    pub fn current(&self) -> Arc<AtomicFilter> {
        self.live.get()
    }
}
