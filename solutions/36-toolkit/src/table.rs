//! The bits of a filter, behind one interface for every layout.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use bloom_atomic::AtomicFilter;
use bloom_fast::{FastError, FastFilter, Width};
use bloom_filter::Params;

use crate::{Key, Layout};

pub(crate) enum Table {
    Fast(FastFilter),
    Classic(AtomicFilter),
}

impl Table {
    pub fn new(layout: Layout, params: Params) -> Result<Self, FastError> {
        if let Some(width) = layout.width() {
            return FastFilter::new(width, params).map(Self::Fast);
        }
        // Asks first, since `AtomicFilter::new` would abort the process on a refusal.
        let mut trial = Vec::<u64>::new();
        trial
            .try_reserve_exact(params.word_count())
            .or(Err(FastError::OutOfMemory(params.bits() / 8)))?;
        drop(std::hint::black_box(trial));
        Ok(Self::Classic(AtomicFilter::new(params)))
    }

    #[inline(always)]
    pub fn insert(&self, key: impl Key) {
        match self {
            Self::Fast(filter) => filter.insert_hash(hash(filter, key)),
            Self::Classic(filter) => {
                out_of_line(move || key.with_bytes(|bytes| filter.insert(bytes)))
            }
        }
    }

    #[inline(always)]
    pub fn contains(&self, key: impl Key) -> bool {
        match self {
            // An arm of its own gets a loop of its own in the caller, with every value in a
            // register. That is a tenth of the time in a large filter.
            Self::Fast(filter) if filter.width() == Width::One => {
                filter.contains_hash(hash(filter, key))
            }
            Self::Fast(filter) => filter.contains_hash(hash(filter, key)),
            Self::Classic(filter) => {
                out_of_line(move || key.with_bytes(|bytes| filter.contains(bytes)))
            }
        }
    }

    #[inline]
    pub fn insert_batch(&self, keys: impl Iterator<Item: Key>) {
        match self {
            Self::Fast(filter) => filter.insert_hashes(keys.map(|key| hash(filter, key))),
            Self::Classic(_) => keys.for_each(|key| self.insert(key)),
        }
    }

    #[inline]
    pub fn contains_runs(&self, keys: impl Iterator<Item: Key>, mut answers: impl FnMut(&[bool])) {
        match self {
            Self::Fast(filter) => {
                filter.contains_hashes(keys.map(|key| hash(filter, key)), answers)
            }
            Self::Classic(_) => keys.for_each(|key| answers(&[self.contains(key)])),
        }
    }

    pub fn params(&self) -> Params {
        match self {
            Self::Fast(filter) => filter.params(),
            Self::Classic(filter) => filter.params(),
        }
    }

    /// The live words, in the order of a snapshot.
    pub fn words(&self) -> impl Iterator<Item = &AtomicU64> {
        (0..self.params().word_count()).map(move |index| match self {
            Self::Fast(filter) => filter.word(index),
            Self::Classic(filter) => &filter.words()[index],
        })
    }

    /// Each word's value as it is reached: at least the bits of every insert that happened before.
    pub fn values(&self) -> impl Iterator<Item = u64> {
        self.words().map(|word| word.load(Relaxed))
    }
}

#[inline(always)]
fn hash(filter: &FastFilter, key: impl Key) -> u64 {
    key.with_bytes(
        #[inline(always)]
        |bytes| filter.hash(bytes),
    )
}

/// Keeps the slower kinds of filter out of the caller's loop, and its registers for the fast ones.
#[cold]
#[inline(never)]
pub(crate) fn out_of_line<R>(work: impl FnOnce() -> R) -> R {
    work()
}
