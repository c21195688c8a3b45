//! Task 13's chain, with a [`Filter`] in each layer.

use bloom_scalable::{GrowthError, LayerFilter, NewFilter, Plan, ScalableFilter};

use crate::builder::random_seed;
use crate::{Filter, Key, Layout, Params};

/// A [`Filter`] for an unknown number of keys. Calls wait only while it grows.
///
/// ```
/// let seen = bloom_toolkit::GrowingFilter::with_rate(100, 1e-6)?;
/// assert!(seen.insert("apple")?);
/// assert!(!seen.insert("apple")?);
/// for number in 0..10_000 {
///     seen.insert(number)?;
/// }
/// assert!(seen.contains("apple") && seen.contains(9_999));
/// # Ok::<(), bloom_toolkit::scalable::GrowthError>(())
/// ```
#[derive(Debug)]
pub struct GrowingFilter(ScalableFilter);

const FASTEST: NewFilter = |capacity, rate, seed| {
    let (layout, params) = Layout::fastest_for(capacity, rate, seed)?;
    // The shape was made for the layout, so only memory can be lacking.
    let filter =
        Filter::empty(layout, params, None).or(Err(GrowthError::Memory(params.bits() / 8)))?;
    Ok(Box::new(filter))
};

impl GrowingFilter {
    /// A filter that says yes to at most a share `rate` of strangers, however many keys it holds. It
    /// has a random seed, and first grows after `first_capacity` keys: a good guess makes it faster.
    pub fn with_rate(first_capacity: u64, rate: f64) -> Result<Self, GrowthError> {
        Self::with_plan(Plan::new(first_capacity, rate, random_seed()))
    }

    /// [`with_rate`](Self::with_rate), with a choice of seed and of how it grows.
    pub fn with_plan(plan: Plan) -> Result<Self, GrowthError> {
        ScalableFilter::with_filters(plan, FASTEST).map(Self)
    }

    /// Adds `key` and returns `true`, unless [`contains`](Self::contains) already says yes. Threads
    /// that bring the same new key at once may each get `true`.
    #[inline]
    pub fn insert(&self, key: impl Key) -> Result<bool, GrowthError> {
        key.with_bytes(|key| self.0.insert(key))
    }

    /// Whether `key` may have been inserted.
    #[inline]
    pub fn contains(&self, key: impl Key) -> bool {
        key.with_bytes(|key| self.0.contains(key))
    }

    /// The memory that its layers' bits take.
    pub fn size_in_bytes(&self) -> usize {
        self.0.layers().iter().map(|layer| 8 * layer.params.word_count()).sum()
    }
}

impl LayerFilter for Filter {
    fn insert(&self, key: &[u8]) {
        Filter::insert(self, key);
    }

    fn contains(&self, key: &[u8]) -> bool {
        Filter::contains(self, key)
    }

    fn params(&self) -> Params {
        Filter::params(self)
    }
}
