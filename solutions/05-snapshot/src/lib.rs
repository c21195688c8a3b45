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
    let mut bytes = Vec::with_capacity(encoded_len(params));
    bytes.extend(MAGIC);
    bytes.extend(VERSION.to_le_bytes());
    bytes.extend(scheme);
    bytes.extend(params.hashes().to_le_bytes());
    bytes.extend(params.seed().to_le_bytes());
    bytes.extend(params.bits().to_le_bytes());
    bytes.extend(words.flat_map(|word| word.to_le_bytes()));
    bytes.extend(xxh3_64(&bytes).to_le_bytes());
    bytes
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
    let mut rest = bytes;
    if take(&mut rest)? != MAGIC {
        return Err(SnapshotError::NotASnapshot);
    }
    // Before anything else, since another version may lay the rest out differently.
    let version = u16::from_le_bytes(take(&mut rest)?);
    if version != VERSION {
        return Err(SnapshotError::Version(version));
    }
    let scheme @ [layout, hash] = take(&mut rest)?;
    if !known.contains(&scheme) {
        return Err(SnapshotError::Scheme { layout, hash });
    }
    let hashes = u32::from_le_bytes(take(&mut rest)?);
    let seed = u64::from_le_bytes(take(&mut rest)?);
    let bits = u64::from_le_bytes(take(&mut rest)?);
    let params = Params::new(bits, hashes, seed)?;

    // The header only claims a size. Nothing is allocated until the words are seen to be there.
    let (words, mut rest) =
        rest.split_at_checked(8 * params.word_count()).ok_or(SnapshotError::Truncated)?;
    let checksum = u64::from_le_bytes(take(&mut rest)?);
    if !rest.is_empty() {
        return Err(SnapshotError::TrailingBytes);
    }
    if checksum != xxh3_64(&bytes[..bytes.len() - 8]) {
        return Err(SnapshotError::Checksum);
    }
    Ok(Parts { scheme, params, words: words.as_chunks().0 })
}

/// Takes the next `N` bytes off the front of `bytes`.
fn take<const N: usize>(bytes: &mut &[u8]) -> Result<[u8; N], SnapshotError> {
    let (head, rest) = bytes.split_first_chunk().ok_or(SnapshotError::Truncated)?;
    *bytes = rest;
    Ok(*head)
}
