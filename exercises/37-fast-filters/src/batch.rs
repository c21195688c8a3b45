//! Many keys at once, so that their waits for memory overlap.

use crate::{FastFilter, Width, prefetch};

/// How many keys are on their way from memory while one is dealt with. A miss takes as long as
/// fifty keys do, and longer when many are queued.
const LOOKAHEAD: usize = 128;

impl FastFilter {
    /// [`insert_hash`](Self::insert_hash) for each of `hashes`. Each is in by the time it returns.
    #[inline]
    pub fn insert_hashes(&self, hashes: impl Iterator<Item = u64>) {
        todo!()
    }

    /// Hands `answers` the [`contains_hash`](Self::contains_hash) of each of `hashes`, in order, in
    /// runs of any length.
    #[inline]
    pub fn contains_hashes(&self, hashes: impl Iterator<Item = u64>, answers: impl FnMut(&[bool])) {
        todo!()
    }
}
