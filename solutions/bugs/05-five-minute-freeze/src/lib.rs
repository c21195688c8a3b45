//! Frequency capping for the bidder: nobody is shown the same advert twice in a campaign.

use std::io::{self, Write};

use bloom_filter::{BloomFilter, Params};
use bloom_snapshot::{SnapshotError, decode, encode};
use parking_lot::Mutex;

/// Who has seen what. Shared by the bidding threads and the backup thread.
#[derive(Debug)]
pub struct Impressions {
    seen: Mutex<BloomFilter>,
}

impl Impressions {
    /// For a new campaign.
    pub fn new(params: Params) -> Self {
        Self { seen: Mutex::new(BloomFilter::new(params)) }
    }

    /// For a campaign that was backed up.
    pub fn restore(backup: &[u8]) -> Result<Self, SnapshotError> {
        Ok(Self { seen: Mutex::new(decode(backup)?) })
    }

    /// Notes that an auction was won and the advert shown.
    pub fn record(&self, viewer: &str, advert: u32) {
        self.seen.lock().insert(&key(viewer, advert));
    }

    /// Whether to bid for this viewer.
    pub fn is_worth_a_bid(&self, viewer: &str, advert: u32) -> bool {
        !self.seen.lock().contains(&key(viewer, advert))
    }

    /// Writes every impression recorded before this call to `bucket`.
    pub fn back_up(&self, bucket: &mut impl Write) -> io::Result<()> {
        // A statement of its own, so the guard is gone before the slow part begins.
        let snapshot = encode(&self.seen.lock());
        bucket.write_all(&snapshot)?;
        bucket.flush()
    }
}

fn key(viewer: &str, advert: u32) -> Vec<u8> {
    [&advert.to_le_bytes(), viewer.as_bytes()].concat()
}
