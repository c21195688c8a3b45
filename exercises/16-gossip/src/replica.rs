//! One machine's copy of the set. The model builds this file alone, so it cannot use `crate::`.

use bloom_atomic::AtomicFilter;
use bloom_filter::Params;
use bloom_merge::MergeError;
use bloom_snapshot::SnapshotError;

/// Why a peer's snapshot was left out.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum AbsorbError {
    /// It is not a sound snapshot.
    #[error(transparent)]
    Corrupt(#[from] SnapshotError),
    /// Its keys have other bits than ours.
    #[error(transparent)]
    Incompatible(#[from] MergeError),
}

/// A filter that takes keys from clients and from peers at the same time.
#[derive(Debug)]
pub struct Replica {
    filter: AtomicFilter,
}

impl Replica {
    /// An empty replica.
    pub fn new(params: Params) -> Self {
        Self { filter: AtomicFilter::new(params) }
    }

    /// Adds `key` here. Peers deny it until they have heard.
    pub fn add(&self, key: &[u8]) {
        self.filter.insert(key);
    }

    /// Whether `key` may have been added, here or at a peer that has been heard from since.
    pub fn test(&self, key: &[u8]) -> bool {
        self.filter.contains(key)
    }

    /// All that it knows, in task 5's format.
    pub fn snapshot(&self) -> Vec<u8> {
        todo!()
    }

    /// The length of its snapshot, and so of any that it can absorb.
    pub fn snapshot_len(&self) -> usize {
        bloom_snapshot::encoded_len(self.filter.params())
    }

    /// Takes in a peer's keys, and loses none that is added meanwhile. An error changes nothing.
    pub fn absorb(&self, snapshot: &[u8]) -> Result<(), AbsorbError> {
        todo!()
    }
}
