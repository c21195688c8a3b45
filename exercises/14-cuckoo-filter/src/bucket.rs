//! Four fingerprints in one word, so that a bucket is read and written in one step.

/// How many fingerprints a bucket holds.
pub const SLOTS: usize = 4;

/// What a free slot holds. No key has this fingerprint.
pub const EMPTY: u16 = 0;

/// The contents of a bucket at one moment. Slot 0 is the lowest 16 bits.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Bucket(pub u64);

impl Bucket {
    /// What `slot` holds.
    #[inline]
    pub fn get(self, slot: usize) -> u16 {
        (self.0 >> (16 * slot)) as u16
    }

    /// This bucket with `fingerprint` in `slot`.
    #[inline]
    pub fn with(self, slot: usize, fingerprint: u16) -> Self {
        Self(self.0 & !(0xFFFF << (16 * slot)) | u64::from(fingerprint) << (16 * slot))
    }

    /// The first slot that holds `fingerprint`, which may be [`EMPTY`].
    #[inline]
    pub fn find(self, fingerprint: u16) -> Option<usize> {
        const ONES: u64 = 0x0001_0001_0001_0001;
        // All four at once: a match becomes zero, and only zero gains its top bit by losing 1.
        let differences = self.0 ^ (ONES * u64::from(fingerprint));
        let matches = differences.wrapping_sub(ONES) & !differences & ONES << 15;
        (matches != 0).then(|| matches.trailing_zeros() as usize / 16)
    }
}
