//! Everything that can go wrong with a [`Filter`](crate::Filter).

use bloom_fast::FastError;
use bloom_merge::MergeError;
use bloom_sizing::SizeError;
use bloom_snapshot::SnapshotError;

use crate::Layout;

/// Why a filter cannot be made, opened or merged. A call that fails changes nothing.
#[derive(Debug, Clone, Copy, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The capacity or the rate is invalid, or they need more than a filter can be.
    #[error(transparent)]
    Size(#[from] SizeError),
    /// There is no memory for the filter, or a snapshot's shape does not suit its layout.
    #[error(transparent)]
    Table(#[from] FastError),
    /// The bytes are not a sound snapshot.
    #[error(transparent)]
    Snapshot(#[from] SnapshotError),
    /// The filters differ in size, hashes or seed.
    #[error(transparent)]
    Merge(#[from] MergeError),
    /// The filters differ in layout: ours, then theirs.
    #[error("a filter with the layout {0:?} cannot take in one with {1:?}")]
    Layouts(Layout, Layout),
    /// The other filter or the snapshot has another secret key, or only one side has any.
    #[error(
        "the secret keys differ, or only one side has one; give the key that it was built with"
    )]
    SecretKey,
}
