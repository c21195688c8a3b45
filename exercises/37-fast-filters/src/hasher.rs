//! From a key to its hash. Snapshots depend on this, so it can never change.

use rapidhash::v3::{RapidSecrets, rapidhash_v3_inline};

/// 2⁶⁴ divided by the golden ratio.
const SPREAD: u64 = 0x9E37_79B9_7F4A_7C15;

/// Seeded rapidhash V3. It takes half the instructions of xxh3, so more keys wait for memory together.
pub(crate) struct KeyHasher {
    secrets: RapidSecrets,
    /// Always [`SPREAD`]. A caller's loop would spend an instruction a key on loading a constant.
    spread: u64,
}

impl KeyHasher {
    pub fn new(seed: u64) -> Self {
        Self { secrets: RapidSecrets::seed_cpp(seed), spread: SPREAD }
    }

    #[inline(always)]
    pub fn hash(&self, key: &[u8]) -> u64 {
        if (4..=16).contains(&key.len()) {
            // rapidhash's last round is a third of its work here, and one multiplication serves in
            // its place. With neither, some seeds give counters a hundred times the rate.
            rapidhash_v3_inline::<false, false, false>(key, &self.secrets).wrapping_mul(self.spread)
        } else {
            // Only the last round tells "a" from "aa".
            rapidhash_v3_inline::<true, false, false>(key, &self.secrets)
        }
    }
}
