//! Gzipped Bloom filter snapshots, with a limit on what they unpack to.
#![allow(unused, reason = "the todo!()s use nothing yet; remove this line when they are gone")]

#[cfg(feature = "cli")]
pub mod cli;

use std::io::{self, Read, Write};

use bloom_filter::BloomFilter;
use bloom_snapshot::SnapshotError;
use flate2::Compression;
use flate2::read::MultiGzDecoder;
use flate2::write::GzEncoder;

/// Why some bytes are not a gzipped snapshot.
#[derive(Debug, thiserror::Error)]
pub enum UnpackError {
    /// They are not gzip, or are damaged.
    #[error("the gzip data is damaged or cut short ({0})")]
    Gzip(#[from] io::Error),
    /// They unpack to more than this many bytes.
    #[error("the snapshot unpacks to more than the limit of {0} bytes")]
    TooLarge(u64),
    /// What they unpack to is not a snapshot.
    #[error(transparent)]
    Snapshot(#[from] SnapshotError),
}

/// The filter's snapshot, as a gzip file.
pub fn compress(filter: &BloomFilter) -> Vec<u8> {
    todo!()
}

/// The filter in a gzip file, which may have several members, as `cat a.gz b.gz` gives. A snapshot
/// longer than `max_bytes` is refused, with the rest of it left packed.
pub fn decompress(file: &[u8], max_bytes: u64) -> Result<BloomFilter, UnpackError> {
    todo!()
}
