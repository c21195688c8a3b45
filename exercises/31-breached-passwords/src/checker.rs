//! The client's side, which alone ever sees a password.

use bloom_filter::BloomFilter;

use crate::{Digest, Entry, Prefix};

/// Why there is no answer.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("cannot check passwords: {0}")]
pub struct CheckError(pub String);

/// The server. Assume that it remembers everything that it is asked.
pub trait Remote {
    /// The list's filter.
    fn filter(&self) -> Result<BloomFilter, CheckError>;

    /// The list's entries that begin with `prefix`.
    fn range(&self, prefix: Prefix) -> Result<Vec<Entry>, CheckError>;
}

/// Checks any number of passwords with one download of the filter.
pub struct Checker<R> {
    remote: R,
    filter: BloomFilter,
}

impl<R: Remote> Checker<R> {
    /// Downloads the filter.
    pub fn new(remote: R) -> Result<Self, CheckError> {
        Ok(Self { filter: remote.filter()?, remote })
    }

    /// How often `password` has been seen, or `None` if it is not on the list. The answer is exact,
    /// and the server hears nothing unless the filter says maybe.
    pub fn times_seen(&self, password: &[u8]) -> Result<Option<u64>, CheckError> {
        todo!()
    }
}
