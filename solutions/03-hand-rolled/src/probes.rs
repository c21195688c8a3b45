//! From a key to its bits. Snapshots depend on this sequence, so it can never change.

use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::Params;

/// SplitMix64's step: 2⁶⁴ divided by the golden ratio.
const GOLDEN_GAMMA: u64 = 0x9E37_79B9_7F4A_7C15;

/// Where one bit lives.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Probe {
    /// The index of its word.
    pub word: usize,
    /// That word with only this bit set.
    pub mask: u64,
}

impl Probe {
    /// Bit 0 is the lowest bit of word 0, and bit 64 the lowest of word 1.
    #[inline]
    pub fn at(position: u64) -> Self {
        Self { word: (position / 64) as usize, mask: 1 << (position % 64) }
    }
}

impl Params {
    /// Where `key`'s bits live.
    #[inline]
    pub fn probes(self, key: &[u8]) -> impl Iterator<Item = Probe> + use<> {
        self.positions(key).map(Probe::at)
    }

    /// The numbers of `key`'s bits, each below [`bits`](Self::bits). They may repeat.
    #[inline]
    pub fn positions(self, key: &[u8]) -> impl Iterator<Item = u64> + use<> {
        self.positions_of_hash(xxh3_64_with_seed(key, self.seed()))
    }

    /// [`positions`](Self::positions), for a key that is already hashed.
    #[inline]
    pub fn positions_of_hash(self, hash: u64) -> impl Iterator<Item = u64> + use<> {
        let mut state = hash;
        (0..self.hashes()).map(move |_| {
            state = state.wrapping_add(GOLDEN_GAMMA);
            // Scales a fraction of 2⁶⁴ to the same fraction of the bits, with no division.
            ((u128::from(mix(state)) * u128::from(self.bits())) >> 64) as u64
        })
    }
}

/// SplitMix64's finaliser: each bit of the input flips about half the bits of the output.
#[inline]
pub fn mix(mut value: u64) -> u64 {
    value = (value ^ (value >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    value = (value ^ (value >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
    value ^ (value >> 31)
}
