//! Finds by experiment the best number of hashes for a Bloom filter.
#![allow(unused, reason = "the todo!()s use nothing yet; remove this line when they are gone")]

#[cfg(feature = "cli")]
pub mod cli;

use std::ops::RangeInclusive;

use bloom_curve::{Effort, Point, measure};
use bloom_filter::ParamsError;
use bloom_sizing::Size;

/// Measures filters of `bits` bits that hold `keys` keys: a point for each number of `hashes`, in
/// order, with that number as its `x`. Each gets the same `effort`, seed included.
pub fn sweep(
    bits: u64,
    keys: u32,
    hashes: RangeInclusive<u32>,
    effort: Effort,
) -> Result<Vec<Point>, ParamsError> {
    todo!()
}

/// The `x` of every point whose interval overlaps that of the point with the lowest measured rate,
/// that one included, in the order given.
pub fn contenders(points: &[Point]) -> Vec<u32> {
    todo!()
}
