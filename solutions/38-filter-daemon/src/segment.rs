//! The format of one file of the log. Every number is little-endian.
//!
//! It begins with `BLOOMLOG`, a 2-byte version and the filter's 8-byte seed. Each record is:
//!
//! | Bytes | Field |
//! |---|---|
//! | 8 | the length of the keys |
//! | 8 | a checksum of that length |
//! | 8 | a checksum of the keys |
//! | the rest | each key's 4-byte length, and its bytes |
//!
//! The checksums are xxh3 under the filter's seed. Clients never learn it, so no key can pose as a
//! record.

use xxhash_rust::xxh3::xxh3_64_with_seed;

const MAGIC: &[u8] = b"BLOOMLOG";
const VERSION: u16 = 1;
const RECORD_HEAD: usize = 24;

/// Why a segment cannot be trusted.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum SegmentError {
    /// Its header is wrong.
    #[error("it is not a log of version {VERSION} for this filter")]
    Foreign,
    /// The record at this offset is bad although a later one is sound, which no crash can cause.
    #[error("the record at byte {0} is corrupt")]
    Corrupt(usize),
}

/// The file name of the segment with this number.
pub fn name(number: u64) -> String {
    format!("{number:08}.bloomlog")
}

/// The number of the segment with this file name, if it is one.
pub fn number(name: &str) -> Option<u64> {
    name.strip_suffix(".bloomlog")?.parse().ok()
}

/// A segment with no records.
pub fn header(seed: u64) -> Vec<u8> {
    [MAGIC, &VERSION.to_le_bytes(), &seed.to_le_bytes()].concat()
}

/// One record, to append to a segment.
pub fn record(seed: u64, keys: &[&[u8]]) -> Vec<u8> {
    let mut record = vec![0; RECORD_HEAD];
    for key in keys {
        record.extend(u32::try_from(key.len()).expect("a key is under 4 GiB").to_le_bytes());
        record.extend_from_slice(key);
    }
    let (head, body) = record.split_at_mut(RECORD_HEAD);
    let length = body.len() as u64;
    let checksums = [&length.to_le_bytes()[..], body].map(|it| xxh3_64_with_seed(it, seed));
    head.copy_from_slice([length, checksums[0], checksums[1]].map(u64::to_le_bytes).as_flattened());
    record
}

/// The keys in a segment. Its last record may be torn in any way, and is then left out. That holds
/// only if each record was synced before the next was written, and none follows one that failed.
pub fn keys(seed: u64, segment: &[u8]) -> Result<Vec<&[u8]>, SegmentError> {
    let mut rest = segment.strip_prefix(&header(seed)[..]).ok_or(SegmentError::Foreign)?;
    let mut keys = Vec::new();
    while let Some(mut body) = sound_body(seed, rest) {
        let corrupt = SegmentError::Corrupt(segment.len() - rest.len());
        rest = &rest[RECORD_HEAD + body.len()..];
        while let Some((length, tail)) = body.split_first_chunk() {
            let key;
            (key, body) =
                tail.split_at_checked(u32::from_le_bytes(*length) as usize).ok_or(corrupt)?;
            keys.push(key);
        }
    }
    if (1..rest.len()).any(|skipped| sound_body(seed, &rest[skipped..]).is_some()) {
        return Err(SegmentError::Corrupt(segment.len() - rest.len()));
    }
    Ok(keys)
}

/// The keys' part of the record at the start of `bytes`, if it is whole and unchanged.
fn sound_body(seed: u64, bytes: &[u8]) -> Option<&[u8]> {
    let [length, length_sum, body_sum] = bytes.as_chunks::<8>().0.first_chunk()?;
    let is_sound = |part: &[u8], sum: &[u8; 8]| xxh3_64_with_seed(part, seed).to_le_bytes() == *sum;
    let body = bytes[RECORD_HEAD..].get(..usize::try_from(u64::from_le_bytes(*length)).ok()?)?;
    // The length's own checksum keeps a search through garbage from hashing it over and over.
    (is_sound(length, length_sum) && is_sound(body, body_sum)).then_some(body)
}
