//! The truth that the filter stands in front of.

/// Why the store could not answer, or would not take a row.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("the store failed: {0}")]
pub struct StoreError(pub String);

/// A table whose writes have two halves, as a transaction's do.
pub trait Store: Sync {
    /// What is stored under a key.
    type Row;
    /// A write that has been accepted, but that nobody can see yet.
    type Prepared;

    /// The half of a write that may refuse it.
    fn prepare(&self, key: &[u8], row: Self::Row) -> Result<Self::Prepared, StoreError>;

    /// The half that makes it visible.
    fn commit(&self, prepared: Self::Prepared);

    /// Whether `key` has been committed.
    fn contains(&self, key: &[u8]) -> Result<bool, StoreError>;

    /// Calls `visit` with every key that was committed before this call. It may miss later ones.
    fn scan(&self, visit: &mut dyn FnMut(&[u8])) -> Result<(), StoreError>;
}
