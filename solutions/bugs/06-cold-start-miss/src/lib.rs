//! Warns about links to known phishing hosts.
//!
//! The list is large and many instances never see a link, so it is fetched on first use.

use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicBool, AtomicU64};

use bloom_filter::Params;
use parking_lot::Mutex;

/// Where the list comes from.
pub trait Feed: Sync {
    /// The words of the published filter. Slow, and billed by the call.
    fn download(&self) -> Vec<u64>;
}

/// The list of phishing hosts. All request threads share one.
pub struct Blocklist<F> {
    feed: F,
    params: Params,
    words: Vec<AtomicU64>,
    is_loaded: AtomicBool,
    loading: Mutex<()>,
}

impl<F: Feed> Blocklist<F> {
    /// `params` are those with which the feed's filter was built. Downloads nothing yet.
    pub fn new(feed: F, params: Params) -> Self {
        let words = (0..params.word_count()).map(|_| AtomicU64::new(0)).collect();
        Self { feed, params, words, is_loaded: AtomicBool::new(false), loading: Mutex::new(()) }
    }

    /// Whether `host` may be on the list. Once the list is loaded, this never waits.
    pub fn is_suspect(&self, host: &str) -> bool {
        self.ensure_loaded();
        let mut probes = self.params.probes(host.as_bytes());
        probes.all(|probe| self.words[probe.word].load(Relaxed) & probe.mask != 0)
    }

    fn ensure_loaded(&self) {
        // Acquire: pairs with the Release below, so whoever sees the flag sees the words.
        if self.is_loaded.load(Acquire) {
            return;
        }
        let _loading = self.loading.lock();
        if self.is_loaded.load(Relaxed) {
            return;
        }
        for (word, bits) in self.words.iter().zip(self.feed.download()) {
            word.store(bits, Relaxed);
        }
        self.is_loaded.store(true, Release);
    }
}
