//! Makes sure that a fan's phone buzzes at most once for each match event.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::{AcqRel, Acquire};

use bloom_filter::Params;
use parking_lot::Mutex;

/// One notification to one phone.
#[derive(Debug, Clone, Copy)]
pub struct Alert {
    /// The phone.
    pub device: u64,
    /// The goal, card or final whistle. Both providers use the league's numbers.
    pub event: u64,
}

impl Alert {
    fn key(self) -> Vec<u8> {
        [self.device.to_le_bytes(), self.event.to_le_bytes()].concat()
    }
}

/// Today's alerts. The providers' threads share one.
#[derive(Debug)]
pub struct Outbox {
    params: Params,
    words: Vec<AtomicU64>,
    /// Claims for one device take turns. Lookups need none of these.
    turns: [Mutex<()>; 32],
}

impl Outbox {
    /// An outbox that has sent nothing.
    pub fn new(params: Params) -> Self {
        let words = (0..params.word_count()).map(|_| AtomicU64::new(0)).collect();
        Self { params, words, turns: Default::default() }
    }

    /// Whether the caller should send `alert`. At most one caller is ever told to. A new alert is
    /// refused no more often than the filter's false-positive rate.
    pub fn claim(&self, alert: Alert) -> bool {
        let _turn = self.turns[alert.device as usize % self.turns.len()].lock();
        let mut is_new = false;
        for probe in self.params.probes(&alert.key()) {
            let before = self.words[probe.word].fetch_or(probe.mask, AcqRel);
            is_new |= before & probe.mask == 0;
        }
        is_new
    }

    /// Whether `alert` has probably been claimed. Never waits.
    pub fn was_sent(&self, alert: Alert) -> bool {
        let mut probes = self.params.probes(&alert.key());
        probes.all(|probe| self.words[probe.word].load(Acquire) & probe.mask != 0)
    }
}
