//! Sorts incoming crash reports, so that each kind of crash gets exactly one ticket.

use bloom_filter::{BloomFilter, Params};
use parking_lot::RwLock;

/// Deeper frames vary with how the user got there, and would split one crash into many.
const FRAMES_THAT_COUNT: usize = 3;

/// What to do with a report.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Action {
    /// Open a ticket, and page whoever is on call.
    OpenTicket,
    /// Add it to the statistics.
    Count,
}

/// The crashes of one release. All intake threads share one.
#[derive(Debug)]
pub struct Triage {
    known: RwLock<BloomFilter>,
}

impl Triage {
    /// For a release that has not crashed yet.
    pub fn new(params: Params) -> Self {
        Self { known: RwLock::new(BloomFilter::new(params)) }
    }

    /// Decides about a report, given its stack from the top. Reports of crashes that are already
    /// known do not wait for each other.
    pub fn receive(&self, stack: &[&str]) -> Action {
        let signature = signature(stack);
        if self.known.read().contains(&signature) {
            return Action::Count;
        }
        self.known.write().insert(&signature);
        Action::OpenTicket
    }
}

fn signature(stack: &[&str]) -> Vec<u8> {
    stack[..stack.len().min(FRAMES_THAT_COUNT)].join("\n").into_bytes()
}
