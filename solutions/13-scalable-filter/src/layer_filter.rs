//! What a layer keeps its keys in. It is task 7's filter here, and a faster one in task 36.

use std::fmt::Debug;

use bloom_atomic::AtomicFilter;
use bloom_filter::Params;
use bloom_sizing::params_for;

use crate::GrowthError;

/// A filter of fixed size that threads can share.
pub trait LayerFilter: Debug + Send + Sync {
    /// Adds `key`. A lookup that happens after this call returns will find it.
    fn insert(&self, key: &[u8]);

    /// Whether `key` may have been inserted.
    fn contains(&self, key: &[u8]) -> bool;

    /// Its shape.
    fn params(&self) -> Params;
}

/// Makes an empty filter for a layer.
pub type NewFilter =
    fn(capacity: u64, rate: f64, seed: u64) -> Result<Box<dyn LayerFilter>, GrowthError>;

pub(crate) const ATOMIC: NewFilter =
    |capacity, rate, seed| Ok(Box::new(AtomicFilter::new(params_for(capacity, rate, seed)?)));

impl LayerFilter for AtomicFilter {
    fn insert(&self, key: &[u8]) {
        AtomicFilter::insert(self, key);
    }

    fn contains(&self, key: &[u8]) -> bool {
        AtomicFilter::contains(self, key)
    }

    fn params(&self) -> Params {
        AtomicFilter::params(self)
    }
}
