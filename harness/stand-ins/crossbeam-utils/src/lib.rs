//! `crossbeam-utils` for twins, less the primitives whose insides the model could not see.

use std::cell::Cell;

pub use crossbeam_utils::CachePadded;

/// `crossbeam_utils::sync`. Its sharded lock differs from std's `RwLock` only in speed.
pub mod sync {
    pub use model::sync::{
        RwLock as ShardedLock, RwLockReadGuard as ShardedLockReadGuard,
        RwLockWriteGuard as ShardedLockWriteGuard,
    };
}

/// `crossbeam_utils::Backoff`, with pauses that the model hears.
#[derive(Debug, Default)]
pub struct Backoff {
    has_snoozed: Cell<bool>,
}

#[allow(missing_docs, reason = "crossbeam-utils documents each of these")]
impl Backoff {
    pub fn new() -> Self {
        Self::default()
    }

    pub fn reset(&self) {
        self.has_snoozed.set(false);
    }

    pub fn spin(&self) {
        model::raw::pause();
    }

    pub fn snooze(&self) {
        self.has_snoozed.set(true);
        model::raw::pause();
    }

    /// Comes after one snooze instead of eleven, which would only multiply the schedules.
    pub fn is_completed(&self) -> bool {
        self.has_snoozed.get()
    }
}
