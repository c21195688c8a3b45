//! The gateway's first line of defence against revoked access tokens.
//!
//! Every request is screened here. Only a token that may be revoked costs a call to the identity
//! service, which has the last word.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::{Acquire, Release};

use bloom_filter::{Params, Probe};

/// What the gateway should do with a request.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Screening {
    /// The token has not been revoked.
    Admit,
    /// It may have been, so ask the identity service.
    Verify,
}

/// The tokens revoked since start-up. All of the gateway's threads share one.
#[derive(Debug)]
pub struct Revocations {
    params: Params,
    words: Vec<AtomicU64>,
}

impl Revocations {
    /// A list with no token on it.
    pub fn new(params: Params) -> Self {
        Self { params, words: (0..params.word_count()).map(|_| AtomicU64::new(0)).collect() }
    }

    /// Once this returns, `token` is never admitted unverified again.
    pub fn revoke(&self, token: &str) {
        for probe in self.params.probes(token.as_bytes()) {
            self.mark(probe);
        }
    }

    /// Decides about one request.
    pub fn screen(&self, token: &str) -> Screening {
        if self.params.probes(token.as_bytes()).all(|probe| self.is_marked(probe)) {
            Screening::Verify
        } else {
            Screening::Admit
        }
    }

    fn mark(&self, probe: Probe) {
        let word = &self.words[probe.word];
        let bits = word.load(Acquire);
        // The feed repeats itself a lot, and a needless write would evict the line on every core.
        if bits & probe.mask == 0 {
            word.store(bits | probe.mask, Release);
        }
    }

    fn is_marked(&self, probe: Probe) -> bool {
        self.words[probe.word].load(Acquire) & probe.mask != 0
    }
}
