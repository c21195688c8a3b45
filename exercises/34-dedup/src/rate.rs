//! The arithmetic of one part.

use crate::part::BLOCK_WORDS;

/// The rate of one part whose blocks hold `load` lines on average. The number in a block is Poisson.
pub(crate) fn part_rate(load: f64) -> f64 {
    let (mut chance, mut share_clear, mut rate) = ((-load).exp(), 1.0, 0.0);
    for lines in 1..(2.0 * load) as u32 + 50 {
        chance *= load / f64::from(lines);
        share_clear *= 63.0 / 64.0;
        rate += chance * f64::powi(1.0 - share_clear, BLOCK_WORDS as i32);
    }
    rate
}

/// The highest load at which a part's rate stays within `rate`, by bisection.
pub(crate) fn load_for(rate: f64) -> f64 {
    let (mut low, mut high) = (0.0, 512.0);
    for _ in 0..30 {
        let middle = (low + high) / 2.0;
        if part_rate(middle) <= rate { low = middle } else { high = middle }
    }
    low
}
