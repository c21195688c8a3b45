use std::io::{self, Write};

use bloom_filter::Params;
use subject::Impressions;
use testkit::{Rate, assert_all_present, check, keys, text};

/// Takes a little at a time, and stores it only when it is flushed.
#[derive(Default)]
struct Bucket {
    room: usize,
    pending: Vec<u8>,
    stored: Vec<u8>,
}

impl Write for Bucket {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let taken = &bytes[..bytes.len().min(100)];
        self.room = self.room.checked_sub(taken.len()).ok_or(io::ErrorKind::StorageFull)?;
        self.pending.extend(taken);
        Ok(taken.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.stored.append(&mut self.pending);
        Ok(())
    }
}

#[check]
fn a_restored_campaign_remembers_its_viewers() {
    let (campaign, viewers) =
        (Impressions::new(Params::new(9_586, 7, 5).unwrap()), keys("viewer-", 1_000));
    let outcome = campaign.back_up(&mut Bucket::default());
    assert!(outcome.is_err(), "The bucket had no room, but the backup is Ok.");
    viewers.iter().for_each(|viewer| campaign.record(text(viewer), 1));
    let mut bucket = Bucket { room: usize::MAX, ..Bucket::default() };
    campaign.back_up(&mut bucket).unwrap();
    let restored = Impressions::restore(&bucket.stored)
        .expect("the whole backup should be written and flushed");
    let has_seen = |viewer: &[u8]| !restored.is_worth_a_bid(text(viewer), 1);
    assert_all_present(&viewers, has_seen);
    Rate::at_capacity(1_000, 0.01).assert_not_exceeded(10_000, has_seen);
}
