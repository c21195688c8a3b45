//! The rate of a filter whose keys fall unevenly into lines, and the size that makes up for it.

use bloom_filter::{MAX_BITS, Params, ParamsError};
use bloom_sizing::{Size, SizeError, params_for};

use crate::LINE_BITS;

/// The false-positive rate of a block filter with `keys` keys in `lines` lines. It treats a line as
/// a small classic filter, and so errs low: by 2% of itself at 7 hashes, and 5% at 13.
pub fn rate_at(lines: u64, hashes: u32, keys: u64) -> f64 {
    let line = Size { bits: LINE_BITS, hashes };
    mean_over_lines(lines, keys, |load| line.rate_at(load))
}

/// The smallest block filter whose [`rate_at`] `keys` keys is at most `rate`.
pub fn block_params_for(keys: u64, rate: f64, seed: u64) -> Result<Params, SizeError> {
    let classic = params_for(keys, rate, seed)?;
    let (lines, hashes) = fewest_lines(classic, 1..=classic.hashes(), |lines, hashes| {
        rate_at(lines, hashes, keys) <= rate
    })?;
    Ok(Params::new(lines * LINE_BITS, hashes, seed)?)
}

/// The mean of `of_load(keys in the line)` over the lines, when keys fall into them at random.
pub fn mean_over_lines(lines: u64, keys: u64, of_load: impl Fn(u64) -> f64) -> f64 {
    // Loads follow Poisson's law. A line with a million keys is as full as one with more.
    let mean = (keys as f64 / lines as f64).min(1e6);
    let reach = 10.0 * mean.sqrt() + 20.0;
    let (mut weight, mut weights, mut sum) = (1.0, 0.0, 0.0);
    for load in (mean - reach) as u64..=(mean + reach) as u64 {
        weights += weight;
        sum += weight * of_load(load);
        weight *= mean / (load + 1) as f64;
    }
    sum / weights
}

/// The fewest lines for which `is_enough(lines, hashes)` holds with one of `hash_counts`, and that
/// count. The search starts from the `classic` filter for the same job, which none can beat.
pub fn fewest_lines(
    classic: Params,
    hash_counts: impl DoubleEndedIterator<Item = u32>,
    is_enough: impl Fn(u64, u32) -> bool,
) -> Result<(u64, u32), ParamsError> {
    let mut best: Option<(u64, u32)> = None;
    for hashes in hash_counts.rev() {
        let mut too_few = (classic.bits() - 1) / LINE_BITS;
        let mut enough = best.map_or(MAX_BITS / LINE_BITS, |(lines, _)| lines);
        if !is_enough(enough, hashes) {
            continue;
        }
        while enough - too_few > 1 {
            let middle = too_few.midpoint(enough).min(2 * too_few + 1);
            *(if is_enough(middle, hashes) { &mut enough } else { &mut too_few }) = middle;
        }
        best = Some((enough, hashes));
    }
    best.ok_or(ParamsError::Bits(MAX_BITS + LINE_BITS))
}
