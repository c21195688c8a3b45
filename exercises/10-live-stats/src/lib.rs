//! Measures a filter's false-positive rate on its real traffic.
#![allow(unused, reason = "the todo!()s use nothing yet; remove this line when they are gone")]

use std::num::NonZeroU64;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};

use bloom_filter::mix;

/// What a filter has answered so far.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Counts {
    /// Lookups that were answered "maybe".
    pub hits: u64,
    /// Lookups that were answered "no".
    pub misses: u64,
    /// The hits about which the truth was asked, and answered.
    pub confirmed: u64,
    /// Those of them that were not members after all.
    pub false_positives: u64,
}

impl Counts {
    /// An estimate of the share of lookups *for non-members* that were answered "maybe". `None`
    /// if there are hits but none is confirmed, or no lookup is known to be for a non-member.
    pub fn observed_fpr(self) -> Option<f64> {
        todo!()
    }

    /// An estimate of the share of *hits* that were wrong. `None` if none is confirmed.
    pub fn share_of_hits_wrong(self) -> Option<f64> {
        todo!()
    }
}

/// Counts a filter's answers from any number of threads, and checks a sample of them.
#[derive(Debug)]
pub struct Stats {
    sample_every: NonZeroU64,
    hits: AtomicU64,
    misses: AtomicU64,
    confirmed: AtomicU64,
    false_positives: AtomicU64,
}

impl Stats {
    /// Confirms one hit in every `sample_every`.
    pub fn new(sample_every: NonZeroU64) -> Self {
        let [hits, misses, confirmed, false_positives] = [0; 4].map(AtomicU64::new);
        Self { sample_every, hits, misses, confirmed, false_positives }
    }

    /// Counts one `answer` of the filter. Hits are numbered from 0, and for those in the sample it
    /// calls `is_member`, with no lock held. That returns `None` if the truth cannot be had.
    #[inline]
    pub fn record(&self, answer: bool, is_member: impl FnOnce() -> Option<bool>) {
        todo!()
    }

    /// The counts so far. Calls that are under way may be counted in part, but it is always true
    /// that `false_positives <= confirmed <= hits`.
    pub fn counts(&self) -> Counts {
        todo!()
    }

    /// [`Counts::observed_fpr`] of the counts so far.
    pub fn observed_fpr(&self) -> Option<f64> {
        self.counts().observed_fpr()
    }

    /// Picks one number from each run of `sample_every`. Its place varies from run to run, since
    /// traffic has rhythms: a fixed place might land on the same client's key every time.
    #[inline]
    fn is_in_sample(&self, number: u64) -> bool {
        number % self.sample_every == mix(number / self.sample_every) % self.sample_every
    }
}

impl Default for Stats {
    /// Confirms 1% of hits.
    fn default() -> Self {
        Self::new(NonZeroU64::new(100).expect("100 is not zero"))
    }
}
