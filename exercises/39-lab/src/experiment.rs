//! A filter beside the truth, so that its mistakes can be counted.
#![allow(unused, reason = "the todo!()s use nothing yet; remove this line when they are gone")]

use std::collections::HashSet;

use bloom_curve::{Interval, Tally};
use bloom_sizing::Size;
use bloom_toolkit::{BloomFilter, Params};

/// A classic filter, and the exact set of the words in it.
#[derive(Debug)]
pub struct Experiment {
    filter: BloomFilter,
    members: HashSet<String>,
}

/// The filter's answer about a word, judged against the truth.
#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize)]
pub enum Verdict {
    /// It says yes, rightly.
    Member,
    /// It says yes, wrongly.
    FalsePositive,
    /// It says no, which is always right.
    Absent,
}

/// What came of asking about many words.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Trial {
    /// How many different words that are not members were asked about.
    pub strangers: u32,
    /// Those of them that got a yes, in the order that they came.
    pub false_positives: Vec<String>,
    /// How many words were passed over, as members or as repeats.
    pub skipped: u32,
}

impl Experiment {
    /// A filter that holds `words`, among which there may be repeats.
    pub fn new(params: Params, words: &[String]) -> Self {
        let mut filter = BloomFilter::new(params);
        words.iter().for_each(|word| filter.insert(word.as_bytes()));
        Self { filter, members: words.iter().cloned().collect() }
    }

    /// The filter.
    pub fn filter(&self) -> &BloomFilter {
        &self.filter
    }

    /// The formulas' n.
    pub fn keys(&self) -> u64 {
        todo!()
    }

    /// Asks about one word.
    pub fn verdict(&self, word: &str) -> Verdict {
        todo!()
    }

    /// Takes `words` until `strangers` of them have been a fair test, or there are no more.
    pub fn trial(&self, words: &mut dyn Iterator<Item = String>, strangers: u32) -> Trial {
        todo!()
    }

    /// The rate that theory predicts for a typical filter with this m, k and n.
    pub fn predicted_rate(&self) -> f64 {
        todo!()
    }

    /// The rate of this very filter, from the bits that it happens to have set.
    pub fn own_rate(&self) -> f64 {
        todo!()
    }

    /// The k that theory prefers for this m and n. `None` if there are no keys, since all do as well.
    pub fn best_hashes(&self) -> Option<u32> {
        todo!()
    }
}

impl Trial {
    /// The observed rate and Wilson's 95% interval for it. `None` if there were no strangers.
    pub fn estimate(&self) -> Option<(f64, Interval)> {
        todo!()
    }
}
