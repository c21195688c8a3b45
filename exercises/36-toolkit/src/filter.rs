//! The front door.

use std::fmt;

use bloom_filter::Params;
use bloom_merge::{check_compatible, or_words};

use crate::secret::Secret;
use crate::table::{Table, out_of_line};
use crate::{Builder, Error, Key, Layout};

/// A set that never forgets a key, and sometimes claims one that it was never given. Any number of
/// threads may call any method at once, and none ever waits for another.
pub struct Filter {
    pub(crate) layout: Layout,
    /// If there is one, the table holds each key's [disguise](Secret::disguise), never the key.
    pub(crate) secret: Option<Secret>,
    pub(crate) table: Table,
}

impl Filter {
    /// A filter that says yes to at most a share `rate` of strangers while it holds up to
    /// `capacity` keys. It has a random seed, and the layout that [`Layout::fastest_for`] picks.
    ///
    /// ```
    /// use bloom_toolkit::Filter;
    ///
    /// assert!(Filter::with_rate(1_000_000, 0.01)?.size_in_bytes() < 1_600_000);
    /// assert!(Filter::with_rate(1_000_000, 1.0).is_err());
    /// # Ok::<(), bloom_toolkit::Error>(())
    /// ```
    pub fn with_rate(capacity: u64, rate: f64) -> Result<Self, Error> {
        Self::builder(capacity, rate).build()
    }

    /// [`with_rate`](Self::with_rate), with a choice of layout, seed and secret key.
    pub fn builder(capacity: u64, rate: f64) -> Builder {
        Builder::new(capacity, rate)
    }

    /// An empty filter that can be merged with this one.
    pub fn empty_like(&self) -> Result<Self, Error> {
        Self::empty(self.layout, self.params(), self.secret)
    }

    pub(crate) fn empty(
        layout: Layout,
        params: Params,
        secret: Option<Secret>,
    ) -> Result<Self, Error> {
        Ok(Self { layout, secret, table: Table::new(layout, params)? })
    }

    /// Adds `key`. A lookup that happens after this call returns will find it.
    #[inline(always)]
    pub fn insert(&self, key: impl Key) {
        todo!()
    }

    /// Whether `key` may have been inserted. While its insert is under way, either answer is right.
    #[inline(always)]
    pub fn contains(&self, key: impl Key) -> bool {
        todo!()
    }

    /// Adds each of `keys`: several times as fast as one by one, if the filter is larger than the
    /// processor's cache. Other threads may see some of them before the call returns.
    #[inline]
    pub fn insert_batch(&self, keys: impl IntoIterator<Item: Key>) {
        todo!()
    }

    /// [`contains`](Self::contains) for each of `keys`, in order.
    ///
    /// ```
    /// let filter = bloom_toolkit::Filter::builder(100, 0.001).seed(1).build()?;
    /// filter.insert_batch(["apple", "pear"]);
    /// assert_eq!(filter.contains_batch(["pear", "plum"]), [true, false]);
    /// # Ok::<(), bloom_toolkit::Error>(())
    /// ```
    #[inline]
    pub fn contains_batch(&self, keys: impl IntoIterator<Item: Key>) -> Vec<bool> {
        let keys = keys.into_iter();
        let mut answers = Vec::with_capacity(keys.size_hint().0);
        self.contains_runs(keys, |run| answers.extend_from_slice(run));
        answers
    }

    /// [`contains_batch`](Self::contains_batch) without the allocation: hands each answer to
    /// `answer`, in order. It may read some way ahead in `keys` before it answers.
    #[inline]
    pub fn contains_each(&self, keys: impl IntoIterator<Item: Key>, mut answer: impl FnMut(bool)) {
        self.contains_runs(keys.into_iter(), |run| run.iter().copied().for_each(&mut answer));
    }

    /// Hands `answers` the answer for each of `keys`, in order, several at a time.
    #[inline]
    fn contains_runs(&self, keys: impl Iterator<Item: Key>, answers: impl FnMut(&[bool])) {
        todo!()
    }

    /// Adds every key that was inserted into `other` before this call. The two must have the same
    /// layout, secret key and parameters. Inserts that race with it are kept.
    ///
    /// ```
    /// let ours = bloom_toolkit::Filter::with_rate(1_000, 0.01)?;
    /// let theirs = ours.empty_like()?;
    /// theirs.insert("apple");
    /// ours.merge(&theirs)?;
    /// assert!(ours.contains("apple"));
    /// # Ok::<(), bloom_toolkit::Error>(())
    /// ```
    pub fn merge(&self, other: &Self) -> Result<(), Error> {
        todo!()
    }

    /// How a key's bits are arranged.
    pub fn layout(&self) -> Layout {
        self.layout
    }

    /// The number of bits, the number that a key has, and the seed.
    pub fn params(&self) -> Params {
        self.table.params()
    }

    /// The memory that the bits take. A snapshot is 40 bytes more.
    pub fn size_in_bytes(&self) -> usize {
        8 * self.params().word_count()
    }

    /// The share of the bits that are set. It reads them all.
    pub fn fill_ratio(&self) -> f64 {
        let set: u64 = self.table.values().map(|word| u64::from(word.count_ones())).sum();
        set as f64 / self.params().bits() as f64
    }

    /// About how many different keys are in, judging by [`fill_ratio`](Self::fill_ratio). It is
    /// infinite once every bit is set.
    pub fn estimated_keys(&self) -> f64 {
        let params = self.params();
        params.bits() as f64 / f64::from(params.hashes()) * (1.0 - self.fill_ratio()).recip().ln()
    }
}

impl fmt::Debug for Filter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Filter")
            .field("layout", &self.layout)
            .field("params", &self.params())
            .field("has_secret_key", &self.secret.is_some())
            .finish()
    }
}
