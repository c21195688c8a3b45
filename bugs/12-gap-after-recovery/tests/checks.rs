use bloom_filter::{BloomFilter, Params};
use subject::{ChunkIndex, Journal};
use testkit::{Rate, assert_all_present, check, keys};

#[derive(Default)]
struct Entries {
    chunks: Vec<Vec<u8>>,
    trimmed_to: u64,
}

impl Journal for Entries {
    fn append(&mut self, chunk: &[u8]) -> u64 {
        self.chunks.push(chunk.into());
        self.chunks.len() as u64
    }

    fn replay(&self, position: u64, visit: &mut dyn FnMut(&[u8])) -> u64 {
        assert!(position >= self.trimmed_to, "Recovery asked for entries that have been trimmed.");
        self.chunks[position as usize..].iter().for_each(|chunk| visit(chunk));
        self.chunks.len() as u64
    }
}

/// Stores 1,000 chunks, `overlap` of them during an upload, then crashes and recovers.
fn assert_recovers(overlap: usize) {
    let chunks = keys("chunk-", 1_000);
    let empty = BloomFilter::new(Params::new(9_586, 7, 12).unwrap());
    let node = ChunkIndex::recover(empty, 0, Entries::default());
    let add = |chunks: &[Vec<u8>]| chunks.iter().for_each(|chunk| node.add(chunk));
    let mut uploaded = None;
    add(&chunks[..500]);
    let position = node.checkpoint(|filter| {
        add(&chunks[500..][..overlap]);
        uploaded = Some(filter);
    });
    add(&chunks[500 + overlap..]);
    assert!(position >= 500, "After 500 chunks, the journal can be trimmed only to {position}.");

    let journal = Entries { trimmed_to: position, ..node.into_journal() };
    let node = ChunkIndex::recover(uploaded.expect("a checkpoint is uploaded"), position, journal);
    assert_all_present(&chunks, |chunk| node.may_hold(chunk));
    Rate::at_capacity(1_000, 0.01).assert_not_exceeded(5_000, |chunk| node.may_hold(chunk));
}

#[check]
fn a_quiet_node_recovers_every_chunk() {
    assert_recovers(0);
}

#[check]
fn a_busy_node_recovers_every_chunk() {
    assert_recovers(100);
}
