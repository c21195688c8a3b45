//! Formats keys for a Bloom filter without allocating.

use std::cell::Cell;
use std::fmt::{Display, Write};

use bloom_atomic::AtomicFilter;
use bloom_filter::Params;

/// The most memory that is kept for a thread between calls.
pub const MAX_KEPT_BYTES: usize = 4_096;

thread_local! {
    /// Empty while a call has it out, so a nested call simply starts one of its own.
    static BUFFER: Cell<String> = const { Cell::new(String::new()) };
}

/// Calls `use_key` with the bytes of `key.to_string()`.
///
/// Once a thread has used a key of up to 1,000 bytes, it allocates nothing for later keys that are
/// no longer than that one, until a longer key or a panic comes between. `key`'s `Display` and
/// `use_key` may both call this function; such nested calls may allocate. So may more calls at once
/// than ever before, if threads share their buffers.
///
/// # Panics
///
/// As `to_string` does, if `key`'s `Display` returns an error.
pub fn with_key<T>(key: impl Display, use_key: impl FnOnce(&[u8]) -> T) -> T {
    // `try_with`, since the destructor of another thread-local may call this after BUFFER's has run.
    let mut buffer = BUFFER.try_with(Cell::take).unwrap_or_default();
    buffer.clear();
    write!(buffer, "{key}").expect("a Display implementation returned an error");
    let result = use_key(buffer.as_bytes());
    if buffer.capacity() <= MAX_KEPT_BYTES {
        let _ = BUFFER.try_with(|kept| kept.set(buffer));
    }
    result
}

/// Task 7's filter, for keys that are formatted on the spot.
#[derive(Debug)]
pub struct FormattingFilter {
    filter: AtomicFilter,
}

impl FormattingFilter {
    /// An empty filter.
    pub fn new(params: Params) -> Self {
        Self { filter: AtomicFilter::new(params) }
    }

    /// Adds `key`'s text.
    pub fn insert(&self, key: impl Display) {
        with_key(key, |key| self.filter.insert(key));
    }

    /// Whether `key`'s text may have been inserted.
    pub fn contains(&self, key: impl Display) -> bool {
        with_key(key, |key| self.filter.contains(key))
    }

    /// The filter underneath.
    pub fn filter(&self) -> &AtomicFilter {
        &self.filter
    }
}
