//! The ways to arrange a key's bits, and the choice among them.

use bloom_fast::Width;
use bloom_filter::Params;
use bloom_sizing::{SizeError, params_for};

/// How much more memory than the classic filter's is spent on speed, at most.
const MEMORY_BUDGET: f64 = 1.3;

/// Where a key's bits are. The number is the layout's byte in a snapshot.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Layout {
    /// Anywhere: the least memory, and the most time.
    Classic = 1,
    /// In one word.
    OneWord = 2,
    /// In two words of one cache line.
    TwoWords = 3,
    /// In four words of one cache line.
    FourWords = 4,
    /// In all eight words of one cache line.
    EightWords = 5,
}

impl Layout {
    /// Every layout, fastest first.
    pub const ALL: [Self; 5] =
        [Self::OneWord, Self::TwoWords, Self::FourWords, Self::EightWords, Self::Classic];

    /// The fastest layout that meets `rate` at `capacity` with at most 1.3 times the bits of task
    /// 4's classic filter, or else [`Classic`](Self::Classic); and its parameters.
    pub fn fastest_for(capacity: u64, rate: f64, seed: u64) -> Result<(Self, Params), SizeError> {
        let budget = MEMORY_BUDGET * params_for(capacity, rate, seed)?.bits() as f64;
        for layout in Self::ALL {
            // An error here means only that this layout cannot reach the rate.
            if let Ok(params) = layout.params_for(capacity, rate, seed)
                && params.bits() as f64 <= budget
            {
                return Ok((layout, params));
            }
        }
        Ok((Self::Classic, Self::Classic.params_for(capacity, rate, seed)?))
    }

    /// The smallest filter of this layout that meets `rate` at `capacity`.
    pub fn params_for(self, capacity: u64, rate: f64, seed: u64) -> Result<Params, SizeError> {
        if let Some(width) = self.width() {
            return width.params_for(capacity, rate, seed);
        }
        classic_params(capacity, rate, params_for(capacity, rate, seed)?.hashes(), seed)
    }

    /// `None` for the classic layout.
    pub(crate) fn width(self) -> Option<Width> {
        match self {
            Self::Classic => None,
            Self::OneWord => Some(Width::One),
            Self::TwoWords => Some(Width::Two),
            Self::FourWords => Some(Width::Four),
            Self::EightWords => Some(Width::Eight),
        }
    }
}

/// [`params_for`], but with the fewest hashes that meet `rate` in 1.3 times its bits: three and not
/// seven, at 1%. Each hash costs the counting, atomic and window filters an atomic write. This
/// halves the time of a counting filter's insert.
///
/// ```
/// assert_eq!(bloom_toolkit::quick_params_for(1_000_000, 0.01, 0)?.hashes(), 3);
/// # Ok::<(), bloom_toolkit::SizeError>(())
/// ```
pub fn quick_params_for(capacity: u64, rate: f64, seed: u64) -> Result<Params, SizeError> {
    let least = params_for(capacity, rate, seed)?;
    (1..least.hashes())
        .filter_map(|hashes| classic_params(capacity, rate, hashes, seed).ok())
        .find(|params| params.bits() as f64 <= MEMORY_BUDGET * least.bits() as f64)
        .map_or_else(|| classic_params(capacity, rate, least.hashes(), seed), Ok)
}

/// The textbook size assumes a fractional number of hashes, and a filter too large for luck to
/// matter. So this solves for the whole number, and allows for one key more.
fn classic_params(capacity: u64, rate: f64, hashes: u32, seed: u64) -> Result<Params, SizeError> {
    let load = -(1.0 - rate.powf(1.0 / f64::from(hashes))).ln();
    let bits = f64::from(hashes) * (capacity as f64 + 1.0) / load;
    Ok(Params::new(bits.ceil() as u64, hashes, seed)?)
}
