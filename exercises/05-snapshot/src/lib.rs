//! A checked, portable file format for Bloom filters. Every number is little-endian.
//!
//! | Bytes | Field |
//! |---|---|
//! | 8 | [`MAGIC`] |
//! | 2 | [`VERSION`] |
//! | 1 | [`CLASSIC_LAYOUT`] |
//! | 1 | [`XXH3_HASH`] |
//! | 4 | hashes |
//! | 8 | seed |
//! | 8 | bits |
//! | 8 each | the words |
//! | 8 | xxh3, unseeded, of everything before it |
#![allow(unused, reason = "the todo!()s use nothing yet; remove this line when they are gone")]

mod error;

use bloom_filter::{BloomFilter, Params};
pub use error::SnapshotError;
use xxhash_rust::xxh3::xxh3_64;

/// How every snapshot begins.
pub const MAGIC: [u8; 8] = *b"BLOOMSNP";
/// The version of the format.
pub const VERSION: u16 = 1;
/// A key's bits may be anywhere in the filter.
pub const CLASSIC_LAYOUT: u8 = 1;
/// Keys are hashed by seeded xxh3.
pub const XXH3_HASH: u8 = 1;

/// A snapshot's layout byte and hash byte: how its words are to be understood.
pub type Scheme = [u8; 2];

/// What a snapshot holds, once it is known to be whole.
#[derive(Debug, Clone, Copy)]
pub struct Parts<'a> {
    /// How a key's bits are found.
    pub scheme: Scheme,
    /// The filter's shape.
    pub params: Params,
    /// The words, still as the snapshot's bytes.
    pub words: &'a [[u8; 8]],
}

/// The length of the snapshot of a filter with these parameters.
pub fn encoded_len(params: Params) -> usize {
    32 + 8 * params.word_count() + 8
}

/// The filter as bytes, which are the same on every machine.
pub fn encode(filter: &BloomFilter) -> Vec<u8> {
    encode_parts([CLASSIC_LAYOUT, XXH3_HASH], filter.params(), filter.words().iter().copied())
}

/// [`encode`] for a filter of any kind. `words` must yield `params.word_count()` of them.
pub fn encode_parts(scheme: Scheme, params: Params, words: impl Iterator<Item = u64>) -> Vec<u8> {
    todo!()
}

/// The filter that `bytes` hold. Whatever they are, it neither panics nor allocates more than
/// their length.
pub fn decode(bytes: &[u8]) -> Result<BloomFilter, SnapshotError> {
    let parts = decode_parts(bytes, &[[CLASSIC_LAYOUT, XXH3_HASH]])?;
    let words = parts.words.iter().map(|&word| u64::from_le_bytes(word));
    Ok(BloomFilter::from_words(parts.params, words.collect())?)
}

/// Checks the header, the length and the checksum of a snapshot with one of the `known` schemes.
pub fn decode_parts<'a>(bytes: &'a [u8], known: &[Scheme]) -> Result<Parts<'a>, SnapshotError> {
    todo!()
}

/// Takes the next `N` bytes off the front of `bytes`.
fn take<const N: usize>(bytes: &mut &[u8]) -> Result<[u8; N], SnapshotError> {
    let (head, rest) = bytes.split_first_chunk().ok_or(SnapshotError::Truncated)?;
    *bytes = rest;
    Ok(*head)
}
