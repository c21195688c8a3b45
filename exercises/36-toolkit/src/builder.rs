//! The choices that [`Filter::with_rate`] makes for you.

use std::fmt;
use std::hash::{BuildHasher, RandomState};

use crate::secret::Secret;
use crate::{Error, Filter, Layout};

/// Describes a [`Filter`]. Equal descriptions with a seed or a secret key give filters that merge.
///
/// ```
/// use bloom_toolkit::{Filter, Layout};
///
/// let filter = Filter::builder(1_000, 0.01).least_memory().seed(42).build()?;
/// assert_eq!((filter.layout(), filter.size_in_bytes()), (Layout::Classic, 1_208));
/// # Ok::<(), bloom_toolkit::Error>(())
/// ```
#[derive(Clone)]
#[must_use]
pub struct Builder {
    capacity: u64,
    rate: f64,
    layout: Option<Layout>,
    seed: Option<u64>,
    secret: Option<Secret>,
}

impl Builder {
    pub(crate) fn new(capacity: u64, rate: f64) -> Self {
        Self { capacity, rate, layout: None, seed: None, secret: None }
    }

    /// Saves up to a quarter of the memory, and gives up the speed: [`Layout::Classic`].
    pub fn least_memory(self) -> Self {
        self.layout(Layout::Classic)
    }

    /// Uses `layout` whatever memory it takes, instead of [`Layout::fastest_for`].
    pub fn layout(self, layout: Layout) -> Self {
        Self { layout: Some(layout), ..self }
    }

    /// Hashes with `seed` instead of a random one, so that the same keys always give the same bits.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed: Some(seed), ..self }
    }

    /// Puts keys through SipHash under `key`, which should be random, so that nobody without it can
    /// craft false positives. It decides the seed too, whatever [`seed`](Self::seed) says.
    /// Snapshots do not hold it.
    pub fn secret_key(self, key: [u8; 16]) -> Self {
        Self { secret: Some(Secret::new(key)), ..self }
    }

    /// An empty filter as described.
    pub fn build(&self) -> Result<Filter, Error> {
        todo!()
    }
}

/// Another number at each call, and in each process.
pub(crate) fn random_seed() -> u64 {
    RandomState::new().hash_one(())
}

impl fmt::Debug for Builder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Builder")
            .field("capacity", &self.capacity)
            .field("rate", &self.rate)
            .field("layout", &self.layout)
            .finish_non_exhaustive()
    }
}
