//! Screens tickets at a stadium gate. One that passes is then verified by its signature, which is
//! too slow to do for every scrap of paper that is held up to the reader.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::SeqCst;

use bloom_filter::Params;
use parking_lot::Mutex;

/// The list of valid tickets. The turnstiles and the refresh timer share one.
#[derive(Debug)]
pub struct Gate {
    params: Params,
    words: Vec<AtomicU64>,
    /// The control room can also start a refresh by hand.
    refreshing: Mutex<()>,
}

impl Gate {
    /// A gate that knows no ticket yet.
    pub fn new(params: Params) -> Self {
        let words = (0..params.word_count()).map(|_| AtomicU64::new(0)).collect();
        Self { params, words, refreshing: Mutex::new(()) }
    }

    /// Whether `ticket` may be valid. Never waits for the box office.
    pub fn passes(&self, ticket: &str) -> bool {
        let mut probes = self.params.probes(ticket.as_bytes());
        probes.all(|probe| self.words[probe.word].load(SeqCst) & probe.mask != 0)
    }

    /// Replaces the list with `tickets`, which trickle in from the box office.
    pub fn refresh(&self, tickets: impl Iterator<Item = String>) {
        let _refreshing = self.refreshing.lock();
        for word in &self.words {
            word.store(0, SeqCst);
        }
        for ticket in tickets {
            for probe in self.params.probes(ticket.as_bytes()) {
                self.words[probe.word].fetch_or(probe.mask, SeqCst);
            }
        }
    }
}
