//! The experiment: insert half of a list, and ask about the other half.

use std::collections::HashSet;

use bloom_filter::{BloomFilter, Params};
use bloom_observed::Observation;
use bloom_sizing::{SizeError, params_for};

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
        todo!()
    }

    /// Builds a filter of the members' bytes for the target `rate`, and questions it. `seed` seeds
    /// both the filter and the random keys, so a run can be repeated.
    pub fn test(&self, rate: f64, seed: u64) -> Result<Report, SizeError> {
        todo!()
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
