//! Records which DNA fragments a ship's sequencer has seen, and keeps the shore up to date.

use std::collections::VecDeque;

use bloom_filter::{BloomFilter, Params};
use parking_lot::{Condvar, Mutex};

/// One voyage's findings. The sequencer's thread and the radio's share one.
#[derive(Debug)]
pub struct Survey {
    fragments: Mutex<BloomFilter>,
    outbox: Mutex<Outbox>,
    outbox_changed: Condvar,
}

#[derive(Debug, Default)]
struct Outbox {
    snapshots: VecDeque<Vec<u8>>,
    is_closed: bool,
}

impl Survey {
    /// A survey that has found nothing.
    pub fn new(params: Params) -> Self {
        let fragments = Mutex::new(BloomFilter::new(params));
        Self { fragments, outbox: Mutex::default(), outbox_changed: Condvar::new() }
    }

    /// Notes a fragment.
    pub fn record(&self, fragment: &[u8]) {
        self.fragments.lock().insert(fragment);
    }

    /// Offers the shore all that has been found so far. The sequencer's thread calls this every
    /// minute, so it never waits for the radio.
    pub fn publish(&self) {
        let snapshot = bloom_snapshot::encode(&self.fragments.lock());
        self.outbox.lock().snapshots.push_back(snapshot);
        self.outbox_changed.notify_one();
    }

    /// Ends the voyage.
    pub fn close(&self) {
        self.outbox.lock().is_closed = true;
        self.outbox_changed.notify_one();
    }

    /// The radio's thread. Returns once the survey is closed and the shore is up to date.
    pub fn transmit(&self, mut send: impl FnMut(Vec<u8>)) {
        while let Some(snapshot) = self.next_snapshot() {
            send(snapshot);
        }
    }

    fn next_snapshot(&self) -> Option<Vec<u8>> {
        let mut outbox = self.outbox.lock();
        while outbox.snapshots.is_empty() && !outbox.is_closed {
            self.outbox_changed.wait(&mut outbox);
        }
        outbox.snapshots.pop_front()
    }
}
