//! The rate of each width, and the size that a rate needs.

use bloom_block::{LINE_BITS, fewest_lines, mean_over_lines};
use bloom_filter::Params;
use bloom_sizing::{SizeError, params_for};

use crate::patterns::{MASKS, MAX_BITS_PER_WORD};

/// How many words of its line a key uses. More are slower, but need less memory for a low rate.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Width {
    /// Good down to about 0.7%.
    One = 1,
    /// Good down to about 0.03%.
    Two = 2,
    /// Good down to about 0.001%.
    Four = 4,
    /// The whole line.
    Eight = 8,
}

impl Width {
    /// The smallest filter of this width whose rate with `keys` keys is at most `rate`.
    pub fn params_for(self, keys: u64, rate: f64, seed: u64) -> Result<Params, SizeError> {
        let (lines, bits_per_word) =
            fewest_lines(params_for(keys, rate, seed)?, 1..=MAX_BITS_PER_WORD, |lines, bits| {
                self.rate_at(lines, bits, keys) <= rate
            })?;
        Ok(Params::new(lines * LINE_BITS, bits_per_word * self as u32, seed)?)
    }

    /// The false-positive rate with `keys` keys in `lines` lines.
    fn rate_at(self, lines: u64, bits_per_word: u32, keys: u64) -> f64 {
        let chance_of_sharing = f64::from(self as u32) / 8.0;
        let per_word = WordRate::new(bits_per_word, chance_of_sharing);
        mean_over_lines(lines, keys, |load| per_word.at(load as i32).powi(self as i32))
    }
}

/// The chance that the keys of a line cover a stranger's mask in one word. The usual formula takes
/// bits to be independent, which within a single word is far too hopeful.
struct WordRate {
    /// By inclusion and exclusion: for each number of the mask's bits, ± the ways to choose them,
    /// and the chance that one key leaves them all clear.
    terms: Vec<(f64, f64)>,
    /// The chance that one key does not have this very mask in this very word.
    differs: f64,
}

impl WordRate {
    fn new(bits: u32, chance_of_sharing: f64) -> Self {
        let (mut ways, mut avoids, all) = (1.0, 1.0, f64::from(bits));
        let terms = (0..=bits).map(f64::from).map(|chosen| {
            let term = (ways, 1.0 - chance_of_sharing * (1.0 - avoids));
            ways *= -(all - chosen) / (chosen + 1.0);
            avoids *= (64.0 - all - chosen) / (64.0 - chosen);
            term
        });
        Self { terms: terms.collect(), differs: 1.0 - chance_of_sharing / MASKS as f64 }
    }

    fn at(&self, load: i32) -> f64 {
        let covered: f64 = self.terms.iter().map(|(ways, clear)| ways * clear.powi(load)).sum();
        1.0 - (1.0 - covered) * self.differs.powi(load)
    }
}
