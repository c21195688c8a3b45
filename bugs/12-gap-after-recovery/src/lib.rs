//! A storage node's index of the backup chunks that it holds.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::{Acquire, Release};

use bloom_atomic::AtomicFilter;
use bloom_filter::BloomFilter;
use parking_lot::Mutex;

/// A durable list of chunk ids.
pub trait Journal {
    /// Adds an entry, and returns the position just after it.
    fn append(&mut self, chunk: &[u8]) -> u64;
    /// Visits the entries from `position` on, and returns the position after the last.
    fn replay(&self, position: u64, visit: &mut dyn FnMut(&[u8])) -> u64;
}

/// The index. The node's threads share one.
pub struct ChunkIndex<J> {
    chunks: AtomicFilter,
    journal: Mutex<J>,
    /// The journal's entries before this position are in `chunks`.
    applied: AtomicU64,
}

impl<J: Journal> ChunkIndex<J> {
    /// Starts from a checkpoint and its position. A new node has an empty filter and position 0.
    pub fn recover(checkpoint: BloomFilter, position: u64, journal: J) -> Self {
        let chunks = AtomicFilter::from(checkpoint);
        let end = journal.replay(position, &mut |chunk| chunks.insert(chunk));
        Self { chunks, journal: Mutex::new(journal), applied: AtomicU64::new(end) }
    }

    /// Records a chunk, durably.
    pub fn add(&self, chunk: &[u8]) {
        let mut journal = self.journal.lock();
        let end = journal.append(chunk);
        self.chunks.insert(chunk);
        self.applied.store(end, Release);
    }

    /// Whether the node may hold `chunk`.
    pub fn may_hold(&self, chunk: &[u8]) -> bool {
        self.chunks.contains(chunk)
    }

    /// Hands a copy of the filter to `upload`, which is slow; chunks are added meanwhile. Returns
    /// the position to recover from, before which the journal may be trimmed.
    pub fn checkpoint(&self, upload: impl FnOnce(BloomFilter)) -> u64 {
        upload(self.chunks.to_plain());
        self.applied.load(Acquire)
    }

    /// Stops the index, and gives back its journal.
    pub fn into_journal(self) -> J {
        self.journal.into_inner()
    }
}
