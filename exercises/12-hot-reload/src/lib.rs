//! A filter that can be replaced from a snapshot while it is being read.
#![allow(unused, reason = "the todo!()s use nothing yet; remove this line when they are gone")]

mod cell;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fs, io};

use bloom_atomic::AtomicFilter;
use bloom_snapshot::SnapshotError;
pub use cell::SwapCell;

/// Why a file did not become the filter.
#[derive(Debug, thiserror::Error)]
pub enum ReloadError {
    /// It could not be read.
    #[error("cannot read {}: {}", .0.display(), .1)]
    Read(PathBuf, io::Error),
    /// It is not a sound snapshot.
    #[error("cannot load {}: {}", .0.display(), .1)]
    Snapshot(PathBuf, SnapshotError),
}

/// A filter that is built elsewhere and delivered as snapshots. No call waits for another.
#[derive(Debug)]
pub struct ReloadableFilter {
    filter: SwapCell<AtomicFilter>,
}

impl ReloadableFilter {
    /// Answers from `filter` until the first reload.
    pub fn new(filter: AtomicFilter) -> Self {
        Self { filter: SwapCell::new(filter) }
    }

    /// The current filter's answer. During a reload it is the old filter's or the new one's.
    #[inline]
    pub fn contains(&self, key: &[u8]) -> bool {
        todo!()
    }

    /// Adds `key` to the current filter only: the next reload forgets it, unless its snapshot has
    /// the key too.
    #[inline]
    pub fn insert(&self, key: &[u8]) {
        todo!()
    }

    /// The current filter, for a job that needs all its answers from one version.
    pub fn current(&self) -> Arc<AtomicFilter> {
        self.filter.get()
    }

    /// Replaces the filter with the one in `snapshot`, whatever its shape. An error changes nothing.
    pub fn reload(&self, snapshot: &[u8]) -> Result<(), SnapshotError> {
        todo!()
    }

    /// [`reload`](Self::reload) from the file at `path`.
    pub fn reload_file(&self, path: &Path) -> Result<(), ReloadError> {
        let snapshot = fs::read(path).map_err(|error| ReloadError::Read(path.into(), error))?;
        self.reload(&snapshot).map_err(|error| ReloadError::Snapshot(path.into(), error))
    }
}
