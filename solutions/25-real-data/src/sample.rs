//! The experiment: insert half of a list, and ask about the other half.

use std::collections::HashSet;

use bloom_filter::{BloomFilter, Params};
use bloom_observed::Observation;
use bloom_sizing::{SizeError, params_for};
use xxhash_rust::xxh3::xxh3_128;

use crate::{Lines, LinesError};

/// Two sets of real keys that have none in common.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Sample {
    /// The first, third, fifth… of the distinct lines.
    pub members: Vec<String>,
    /// The second, fourth, sixth…
    pub held_out: Vec<String>,
}

/// How a filter did on a [`Sample`].
#[derive(Debug, Clone, PartialEq)]
pub struct Report {
    /// The filter, sized for the members and holding them.
    pub filter: BloomFilter,
    /// How many members it denies. Anything but zero is a fault.
    pub false_negatives: usize,
    /// Its answers for the held-out keys.
    pub real: Observation,
    /// Its answers for as many random keys as there are members. None of them can be a member.
    pub random: Observation,
}

impl Sample {
    /// Deals out the distinct lines until each side has `most`, which may be `usize::MAX`. Reads to
    /// the end regardless, so that damage anywhere is an error, but keeps nothing more.
    pub fn draw(mut lines: Lines, most: usize) -> Result<Self, LinesError> {
        let mut sample = Self::default();
        // Hashes in place of second copies. At 128 bits, no two lines will share one.
        let mut taken = HashSet::new();
        while let Some(line) = lines.next_line()? {
            if sample.held_out.len() < most && taken.insert(xxh3_128(line.text.as_bytes())) {
                let side =
                    if taken.len() % 2 == 1 { &mut sample.members } else { &mut sample.held_out };
                side.push(line.text.to_owned());
            }
        }
        Ok(sample)
    }

    /// Builds a filter of the members' bytes for the target `rate`, and questions it. `seed` seeds
    /// both the filter and the random keys, so a run can be repeated.
    pub fn test(&self, rate: f64, seed: u64) -> Result<Report, SizeError> {
        let mut filter = BloomFilter::new(params_for(self.members.len() as u64, rate, seed)?);
        for key in &self.members {
            filter.insert(key.as_bytes());
        }

        let mut rng = fastrand::Rng::with_seed(seed);
        let random_keys = self.members.iter().map(|_| {
            // No line has a newline in it.
            let mut key = [b'\n'; 16];
            rng.fill(&mut key[1..]);
            key
        });
        Ok(Report {
            false_negatives: self
                .members
                .iter()
                .filter(|key| !filter.contains(key.as_bytes()))
                .count(),
            real: observe(&filter, self.held_out.iter()),
            random: observe(&filter, random_keys),
            filter,
        })
    }
}

impl Report {
    /// The rate of this very filter: the chance that k random bits are all set.
    pub fn predicted_rate(&self) -> f64 {
        let params: Params = self.filter.params();
        let set: u64 = self.filter.words().iter().map(|word| u64::from(word.count_ones())).sum();
        (set as f64 / params.bits() as f64).powf(params.hashes().into())
    }
}

fn observe(
    filter: &BloomFilter,
    strangers: impl ExactSizeIterator<Item: AsRef<[u8]>>,
) -> Observation {
    let trials = strangers.len();
    Observation {
        trials,
        false_positives: strangers.filter(|key| filter.contains(key.as_ref())).count(),
    }
}
