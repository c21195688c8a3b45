//! One value that many threads read and now and then one replaces.

use std::sync::Arc;

use arc_swap::ArcSwap;

/// Holds a value that can be replaced while it is in use. Readers never wait, and a replaced value
/// is freed when its last reader is done.
#[derive(Debug)]
pub struct SwapCell<T> {
    current: ArcSwap<T>,
}

impl<T> SwapCell<T> {
    /// A cell that holds `value`.
    pub fn new(value: T) -> Self {
        Self { current: ArcSwap::from_pointee(value) }
    }

    /// Calls `read` with the current value, which is the same one throughout. For short uses.
    #[inline]
    pub fn read<R>(&self, read: impl FnOnce(&T) -> R) -> R {
        todo!()
    }

    /// The current value, to keep for as long as you like. It does not follow later replacements.
    pub fn get(&self) -> Arc<T> {
        todo!()
    }

    /// Makes `value` current in one step, and returns the value that was. It waits for no reader.
    pub fn replace(&self, value: Arc<T>) -> Arc<T> {
        todo!()
    }
}
