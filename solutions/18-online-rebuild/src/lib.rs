//! A filter that can be rebuilt from its store, at any size, while it is in use.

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
    /// The filter that is being built. A writer shares this lock from before its first bit until
    /// after its commit, so when the value changes, no write is half done.
    pending: RwLock<Option<Arc<AtomicFilter>>>,
    /// Held for a whole rebuild: `pending` has room for only one.
    rebuilding: Mutex<()>,
}

impl RebuildableFilter {
    /// Answers from `filter` until the first rebuild.
    pub fn new(filter: AtomicFilter) -> Self {
        Self { live: SwapCell::new(filter), pending: RwLock::new(None), rebuilding: Mutex::new(()) }
    }

    /// Whether `key` may be in the store. It never waits.
    #[inline]
    pub fn contains(&self, key: &[u8]) -> bool {
        self.live.read(|live| live.contains(key))
    }

    /// Adds `key`, then calls `commit`, which makes its row visible in the store. Whatever may
    /// refuse the row belongs before this call, and `commit` must not insert or rebuild.
    ///
    /// Inserts run side by side. One may wait while a rebuild begins or ends, but not for its scan.
    pub fn insert<T>(&self, key: &[u8], commit: impl FnOnce() -> T) -> T {
        let pending = self.pending.read();
        self.live.read(|live| live.insert(key));
        if let Some(pending) = &*pending {
            pending.insert(key);
        }
        commit()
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
        let _rebuilding = self.rebuilding.lock();
        let _double_write = DoubleWrite::begin(&self.pending, Arc::clone(&fresh));
        scan(&mut |key| fresh.insert(key))?;
        // Before double-writing ends, or a key could go to the old filter alone.
        self.live.replace(fresh);
        Ok(())
    }

    /// The filter that answers lookups now. A rebuild drops what is written to it directly.
    pub fn current(&self) -> Arc<AtomicFilter> {
        self.live.get()
    }
}

/// While this lives, inserts go to a second filter too. A panic drops it as surely as a return.
struct DoubleWrite<'a>(&'a RwLock<Option<Arc<AtomicFilter>>>);

impl<'a> DoubleWrite<'a> {
    fn begin(pending: &'a RwLock<Option<Arc<AtomicFilter>>>, second: Arc<AtomicFilter>) -> Self {
        *pending.write() = Some(second);
        Self(pending)
    }
}

impl Drop for DoubleWrite<'_> {
    fn drop(&mut self) {
        let second = self.0.write().take();
        // Freeing a large filter takes a while, so the lock goes first.
        drop(second);
    }
}
