//! The slow layer, which holds the truth.

use std::sync::Arc;

/// A row's contents. Cloning it copies no bytes.
pub type Value = Arc<[u8]>;

/// Why the source could not answer, or would not take a row.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("the source failed: {0}")]
pub struct SourceError(pub String);

/// A database, a disk or another service. Every call may be slow.
pub trait Source: Sync {
    /// A write that has been accepted, but that nobody can see yet.
    type Prepared;

    /// Calls `visit` with every key that is stored.
    fn scan(&self, visit: &mut dyn FnMut(&[u8])) -> Result<(), SourceError>;

    /// The value that was last committed under `key`.
    fn read(&self, key: &[u8]) -> Result<Option<Value>, SourceError>;

    /// The half of a write that may refuse it.
    fn prepare(&self, key: &[u8], value: Value) -> Result<Self::Prepared, SourceError>;

    /// The half that makes it visible.
    fn commit(&self, prepared: Self::Prepared);
}
