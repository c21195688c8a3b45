//! Intersects two lists in little memory, with a Bloom filter.
#![allow(unused, reason = "the todo!()s use nothing yet; remove this line when they are gone")]

#[cfg(feature = "cli")]
pub mod cli;

use std::collections::HashSet;

use bloom_filter::BloomFilter;
use bloom_lines::LinesError;
use bloom_sizing::{SizeError, params_for};

const SEED: u64 = 29;

/// A list that is too long to hold. It may have repeats.
pub trait List {
    /// Visits every key, the same ones each time.
    fn scan(&self, visit: &mut dyn FnMut(&str)) -> Result<(), LinesError>;
}

/// Why there is no answer.
#[derive(Debug, thiserror::Error)]
pub enum JoinError {
    /// A list could not be read.
    #[error(transparent)]
    List(#[from] LinesError),
    /// The rate is invalid.
    #[error(transparent)]
    Size(#[from] SizeError),
}

/// Calls `found` for each entry of `b` that is in `a`, and for about a share `rate` of the others,
/// in `b`'s order. Scans `a` at most twice and `b` once, and holds no keys.
pub fn probable(
    a: &dyn List,
    b: &dyn List,
    rate: f64,
    found: &mut dyn FnMut(&str),
) -> Result<(), JoinError> {
    todo!()
}

/// Calls `found` once for each key that is in both lists, and for no other, in `a`'s order. Holds
/// only the keys that [`probable`] finds, and scans `a` once more.
pub fn exact(
    a: &dyn List,
    b: &dyn List,
    rate: f64,
    found: &mut dyn FnMut(&str),
) -> Result<(), JoinError> {
    todo!()
}
