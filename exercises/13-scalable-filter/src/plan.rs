//! How large and how strict each layer is.

use bloom_sizing::SizeError;

/// Why a filter cannot start or grow.
#[derive(Debug, Clone, Copy, PartialEq, thiserror::Error)]
pub enum GrowthError {
    /// The growth factor is below 2.
    #[error("the growth factor must be at least 2, not {0}")]
    Growth(u64),
    /// The tightening ratio is not strictly between 0 and 1.
    #[error("the tightening ratio must be between 0 and 1, such as 0.85, not {0}")]
    Tightening(f64),
    /// The capacity or the rate is invalid, or the next layer is more than a filter can be.
    #[error(transparent)]
    Size(#[from] SizeError),
    /// The system refused this many bytes.
    #[error("there is no memory for a layer of {0} bytes")]
    Memory(u64),
}

/// The rule by which a filter grows.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Plan {
    /// How many keys the first layer holds: n₀.
    pub first_capacity: u64,
    /// The false-positive rate that all the layers together stay within, however many: P.
    pub rate: f64,
    /// Each layer holds this many times the keys of the one before: r.
    pub growth: u64,
    /// Each layer has this share of the rate of the one before: s.
    pub tightening: f64,
    /// The first layer's seed. Each later one adds 1.
    pub seed: u64,
}

impl Plan {
    /// Doubles, and tightens by 0.85.
    pub fn new(first_capacity: u64, rate: f64, seed: u64) -> Self {
        Self { first_capacity, rate, growth: 2, tightening: 0.85, seed }
    }

    /// How many keys layer `index` holds, counting from 0. It saturates at `u64::MAX`.
    pub fn capacity_of(self, index: u32) -> u64 {
        todo!()
    }

    /// The rate of layer `index` when it is full. Those of all layers add up to [`rate`](Self::rate).
    pub fn rate_of(self, index: u32) -> f64 {
        todo!()
    }

    pub(crate) fn validate(self) -> Result<(), GrowthError> {
        let is_share = |value: f64| value > 0.0 && value < 1.0;
        if self.growth < 2 {
            Err(GrowthError::Growth(self.growth))
        } else if !is_share(self.tightening) {
            Err(GrowthError::Tightening(self.tightening))
        } else if !is_share(self.rate) {
            Err(SizeError::Rate(self.rate).into())
        } else {
            Ok(())
        }
    }
}
