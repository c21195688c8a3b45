//! Keys that an attacker chooses are put through task 19's keyed function first.

use crate::Key;

/// A SipHash key. It has no `Debug`, so it cannot reach a log.
#[derive(Clone, Copy)]
pub(crate) struct Secret([u8; 16]);

impl Secret {
    pub fn new(key: [u8; 16]) -> Self {
        Self(key)
    }

    /// What the filter holds in place of `key`.
    #[inline(never)]
    pub fn disguise(&self, key: impl Key) -> [u8; 16] {
        key.with_bytes(|bytes| bloom_keyed::Secret::from_bytes(self.0).digest(bytes))
    }

    /// The seed of every filter with this secret. It tells one secret from another, and reveals
    /// neither, so snapshots may carry it.
    pub fn seed(&self) -> u64 {
        u128::from_le_bytes(self.disguise("bloom-toolkit seed")) as u64
    }
}
