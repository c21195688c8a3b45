//! What can be wrong with a snapshot.

use bloom_filter::ParamsError;

/// Why some bytes are not a snapshot that this code can open.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum SnapshotError {
    /// They do not begin with the magic number.
    #[error("this is not a Bloom filter snapshot")]
    NotASnapshot,
    /// The format's version is not one that this code reads.
    #[error("the snapshot has format version {0}; a newer release may read it")]
    Version(u16),
    /// The filter is of another kind, or was hashed in another way.
    #[error("the snapshot has layout {layout} and hash {hash}, which this reader does not know")]
    Scheme {
        /// How a key's bits are arranged.
        layout: u8,
        /// How a key is hashed.
        hash: u8,
    },
    /// They end too soon.
    #[error("the snapshot is cut short")]
    Truncated,
    /// They go on after the checksum.
    #[error("the snapshot has extra bytes at its end")]
    TrailingBytes,
    /// They are not the bytes that were written.
    #[error("the snapshot is corrupt: its checksum does not match")]
    Checksum,
    /// They describe a filter that cannot exist.
    #[error("the snapshot is invalid: {0}")]
    Params(#[from] ParamsError),
}
