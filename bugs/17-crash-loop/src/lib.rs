//! The filter block of a sorted table: it spares a read from opening tables that lack its key.
//!
//! On disk: the version (1 byte), the hashes (1), the length (4, little-endian), then the bytes.

use xxhash_rust::xxh3::xxh3_64_with_seed;

const VERSION: u8 = 1;

/// Why there is no block. A table whose block does not decode is quarantined.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum BlockError {
    /// It was written by another release.
    #[error("the filter block has the unknown version {0}")]
    Version(u8),
    /// It is longer or shorter than it says.
    #[error("the filter block has the wrong length")]
    Length,
    /// It could not work as a filter.
    #[error("a filter block needs at least one byte and one hash")]
    Shape,
}

/// The keys of one table.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct FilterBlock {
    hashes: u8,
    bytes: Vec<u8>,
}

impl FilterBlock {
    /// An empty block of `length` bytes.
    pub fn new(length: u32, hashes: u8) -> Result<Self, BlockError> {
        if length == 0 || hashes == 0 {
            return Err(BlockError::Shape);
        }
        Ok(Self { hashes, bytes: vec![0; length as usize] })
    }

    /// Adds a key of the table that is being written.
    pub fn add(&mut self, key: &[u8]) {
        for bit in self.bits_of(key) {
            self.bytes[bit / 8] |= 1 << (bit % 8);
        }
    }

    /// Whether the table may have `key`.
    pub fn may_have(&self, key: &[u8]) -> bool {
        self.bits_of(key).all(|bit| self.bytes[bit / 8] & (1 << (bit % 8)) != 0)
    }

    /// The block as it is stored.
    pub fn encode(&self) -> Vec<u8> {
        let length = (self.bytes.len() as u32).to_le_bytes();
        [&[VERSION, self.hashes][..], &length, &self.bytes].concat()
    }

    /// Reads a stored block.
    pub fn decode(block: &[u8]) -> Result<Self, BlockError> {
        let (&[version, hashes, length @ ..], bytes) =
            block.split_first_chunk::<6>().ok_or(BlockError::Length)?;
        if version != VERSION {
            return Err(BlockError::Version(version));
        }
        let length = u32::from_le_bytes(length);
        if bytes.len() != length as usize {
            return Err(BlockError::Length);
        }
        Ok(Self { hashes, bytes: bytes.to_vec() })
    }

    fn bits_of(&self, key: &[u8]) -> impl Iterator<Item = usize> + use<> {
        let (hash, bits) = (xxh3_64_with_seed(key, 0).to_le_bytes(), 8 * self.bytes.len() as u64);
        (0..self.hashes).map(move |round| (xxh3_64_with_seed(&hash, round.into()) % bits) as usize)
    }
}
