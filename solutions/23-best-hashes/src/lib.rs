//! Finds by experiment the best number of hashes for a Bloom filter.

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
    let point = |hashes| {
        let size = Size { bits, hashes };
        Ok(Point {
            x: hashes,
            theory: size.rate_at(keys.into()),
            tally: measure(size, keys, effort)?,
        })
    };
    hashes.map(point).collect()
}

/// The `x` of every point whose interval overlaps that of the point with the lowest measured rate,
/// that one included, in the order given.
pub fn contenders(points: &[Point]) -> Vec<u32> {
    let tallies = points.iter().map(|point| &point.tally);
    let Some(best) = tallies.min_by(|a, b| a.rate().total_cmp(&b.rate())) else {
        return Vec::new();
    };
    // No interval can lie wholly below the best's, so one comparison is enough.
    let ceiling = best.interval().high;
    points
        .iter()
        .filter(|point| point.tally.interval().low <= ceiling)
        .map(|point| point.x)
        .collect()
}
