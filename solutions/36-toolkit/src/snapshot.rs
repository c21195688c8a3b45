//! Filters as bytes, in task 5's format with more layouts and hashes.

use std::sync::atomic::Ordering::Relaxed;

use bloom_filter::Params;
use bloom_snapshot::{Scheme, SnapshotError, XXH3_HASH, decode_parts, encode_parts};

use crate::secret::Secret;
use crate::{Error, Filter, Layout};

/// The hash byte of the fast layouts: task 37's, from rapidhash V3.
const RAPID_HASH: u8 = 3;
/// Set in the hash byte if keys are first replaced by their SipHash digests.
const SECRET_FLAG: u8 = 0x80;

/// The layout and hash bytes for a kind of filter.
fn scheme(layout: Layout, is_keyed: bool) -> Scheme {
    let hash = if layout == Layout::Classic { XXH3_HASH } else { RAPID_HASH };
    [layout as u8, if is_keyed { hash | SECRET_FLAG } else { hash }]
}

impl Filter {
    /// A snapshot with every key whose insert happened before this call. Other threads carry on
    /// meanwhile. The same filter gives the same bytes on every machine.
    ///
    /// ```
    /// use bloom_toolkit::Filter;
    ///
    /// let filter = Filter::with_rate(1_000, 0.01)?;
    /// filter.insert("apple");
    /// assert!(Filter::from_bytes(&filter.to_bytes())?.contains("apple"));
    /// # Ok::<(), bloom_toolkit::Error>(())
    /// ```
    pub fn to_bytes(&self) -> Vec<u8> {
        let scheme = scheme(self.layout, self.secret.is_some());
        encode_parts(scheme, self.params(), self.table.values())
    }

    /// The filter in a snapshot that was made without a secret key. Whatever the bytes are, it does
    /// not panic, and allocates no filter larger than they are.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        Self::open(bytes, None)
    }

    /// The filter in a snapshot that was made with this secret `key`.
    pub fn from_bytes_with_key(bytes: &[u8], key: [u8; 16]) -> Result<Self, Error> {
        Self::open(bytes, Some(Secret::new(key)))
    }

    /// Refuses a `secret` that is not the snapshot's with [`Error::SecretKey`].
    fn open(bytes: &[u8], secret: Option<Secret>) -> Result<Self, Error> {
        let Contents { layout, is_keyed, params, words } = Contents::of(bytes)?;
        // The wrong key would give a filter that works, and denies its own members.
        if secret.map(|secret| secret.seed()) != is_keyed.then_some(params.seed()) {
            return Err(Error::SecretKey);
        }
        let filter = Self::empty(layout, params, secret)?;
        for (word, &bytes) in filter.table.words().zip(words) {
            // No other thread has the filter yet.
            word.store(u64::from_le_bytes(bytes), Relaxed);
        }
        Ok(filter)
    }
}

/// What a sound snapshot holds.
struct Contents<'a> {
    layout: Layout,
    is_keyed: bool,
    params: Params,
    words: &'a [[u8; 8]],
}

impl<'a> Contents<'a> {
    fn of(bytes: &'a [u8]) -> Result<Self, SnapshotError> {
        let known: [[Scheme; 2]; _] =
            Layout::ALL.map(|layout| [false, true].map(|is_keyed| scheme(layout, is_keyed)));
        let parts = decode_parts(bytes, known.as_flattened())?;
        let ([layout, hash], params, words) = (parts.scheme, parts.params, parts.words);
        let layout = Layout::ALL.into_iter().find(|known| *known as u8 == layout);

        if let Some(&last) = words.last() {
            params.validate_last_word(u64::from_le_bytes(last))?;
        }
        let layout = layout.expect("only known schemes are decoded");
        Ok(Self { layout, is_keyed: hash & SECRET_FLAG != 0, params, words })
    }
}
