//! A filter beside the truth, so that its mistakes can be counted.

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
        self.members.len() as u64
    }

    /// Asks about one word.
    pub fn verdict(&self, word: &str) -> Verdict {
        if !self.filter.contains(word.as_bytes()) {
            Verdict::Absent
        } else if self.members.contains(word) {
            Verdict::Member
        } else {
            Verdict::FalsePositive
        }
    }

    /// Takes `words` until `strangers` of them have been a fair test, or there are no more.
    pub fn trial(&self, words: &mut dyn Iterator<Item = String>, strangers: u32) -> Trial {
        let (mut trial, mut asked) = (Trial::default(), HashSet::new());
        while trial.strangers < strangers
            && let Some(word) = words.next()
        {
            let verdict = self.verdict(&word);
            // A repeat gets the same answer, so it would narrow the interval with no new evidence.
            if verdict == Verdict::Member || !asked.insert(word.clone()) {
                trial.skipped += 1;
                continue;
            }
            trial.strangers += 1;
            trial.false_positives.extend((verdict == Verdict::FalsePositive).then_some(word));
        }
        trial
    }

    /// The rate that theory predicts for a typical filter with this m, k and n.
    pub fn predicted_rate(&self) -> f64 {
        Size::from(self.filter.params()).rate_at(self.keys())
    }

    /// The rate of this very filter, from the bits that it happens to have set.
    pub fn own_rate(&self) -> f64 {
        let params = self.filter.params();
        let set_bits: f64 = self.filter.words().iter().map(|it| f64::from(it.count_ones())).sum();
        (set_bits / params.bits() as f64).powf(params.hashes().into())
    }

    /// The k that theory prefers for this m and n. `None` if there are no keys, since all do as well.
    pub fn best_hashes(&self) -> Option<u32> {
        let bits = self.filter.params().bits();
        (self.keys() > 0).then(|| Size::with_best_hashes(bits, self.keys()).hashes)
    }
}

impl Trial {
    /// The observed rate and Wilson's 95% interval for it. `None` if there were no strangers.
    pub fn estimate(&self) -> Option<(f64, Interval)> {
        let tally = Tally { probes: self.strangers, hits: vec![self.false_positives.len() as u32] };
        (self.strangers > 0).then(|| (tally.rate(), tally.interval()))
    }
}
