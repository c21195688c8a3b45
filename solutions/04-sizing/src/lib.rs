//! Chooses a Bloom filter's size from the number of keys and the rate that is wanted.

#[cfg(feature = "cli")]
pub mod cli;

use std::f64::consts::LN_2;

use bloom_filter::{Params, ParamsError};

/// The textbooks' m and k.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Size {
    /// How many bits the filter has.
    pub bits: u64,
    /// How many of them a key has.
    pub hashes: u32,
}

/// Why there is no such filter.
#[derive(Debug, Clone, Copy, PartialEq, thiserror::Error)]
pub enum SizeError {
    /// The number of keys is zero.
    #[error("the number of keys must be at least 1")]
    NoKeys,
    /// The rate is not strictly between 0 and 1.
    #[error("the rate must be between 0 and 1, such as 0.01 for 1%, not {0}")]
    Rate(f64),
    /// The number of bits does not fit a `u64`.
    #[error("that would take more than 2^64 bits; lower the number of keys or raise the rate")]
    Overflow,
    /// The size is right, but more than a filter can have.
    #[error(transparent)]
    Unbuildable(#[from] ParamsError),
}

impl Size {
    /// The size at which a filter that holds `keys` keys is wrong about a share `rate` of strangers.
    pub fn for_rate(keys: u64, rate: f64) -> Result<Self, SizeError> {
        if keys == 0 {
            return Err(SizeError::NoKeys);
        }
        // Asks what must hold, not what must not, since NaN fails every comparison.
        if !(rate > 0.0 && rate < 1.0) {
            return Err(SizeError::Rate(rate));
        }
        let bits = if rate <= 0.5 {
            -(keys as f64) * rate.ln() / (LN_2 * LN_2)
        } else {
            // The best k would be below 1, so solve the rate's formula for k = 1 instead.
            -(keys as f64) / (1.0 - rate).ln()
        };
        // A cast would saturate without a word.
        if bits >= u64::MAX as f64 {
            return Err(SizeError::Overflow);
        }
        Ok(Self::with_best_hashes(bits.ceil() as u64, keys))
    }

    /// `bits` bits, and the number of hashes that makes them wrong least often with `keys` keys.
    pub fn with_best_hashes(bits: u64, keys: u64) -> Self {
        let optimum = bits as f64 / keys as f64 * LN_2;
        let [fewer, more] =
            [optimum.floor(), optimum.ceil()].map(|k| Self { bits, hashes: (k as u32).max(1) });
        if fewer.rate_at(keys) <= more.rate_at(keys) { fewer } else { more }
    }

    /// The false-positive rate that theory predicts once `keys` keys are in.
    pub fn rate_at(self, keys: u64) -> f64 {
        let hashes = f64::from(self.hashes);
        let share_set = 1.0 - (-hashes * keys as f64 / self.bits as f64).exp();
        share_set.powf(hashes)
    }
}

impl From<Params> for Size {
    fn from(params: Params) -> Self {
        Self { bits: params.bits(), hashes: params.hashes() }
    }
}

/// [`Size::for_rate`], ready to make a filter from.
pub fn params_for(keys: u64, rate: f64, seed: u64) -> Result<Params, SizeError> {
    let Size { bits, hashes } = Size::for_rate(keys, rate)?;
    Ok(Params::new(bits, hashes, seed)?)
}
