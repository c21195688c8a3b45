//! What a filter can hold.

use std::borrow::Cow;

/// A value that stands for the same bytes on every machine and in every release, which `Hash` does
/// not promise. Text is its UTF-8. An integer is its value, whatever its type: eight little-endian
/// bytes, or sixteen if it needs them. A negative one is in two's complement, so −1 is `u64::MAX`.
///
/// ```
/// use bloom_toolkit::{Filter, Key};
///
/// struct Cell(u32, u32);
///
/// impl Key for Cell {
///     fn with_bytes<R>(&self, read: impl FnOnce(&[u8]) -> R) -> R {
///         read([self.0.to_le_bytes(), self.1.to_le_bytes()].as_flattened())
///     }
/// }
///
/// let visited = Filter::with_rate(1_000, 0.01)?;
/// visited.insert(Cell(3, 4));
/// assert!(visited.contains(Cell(3, 4)));
/// # Ok::<(), bloom_toolkit::Error>(())
/// ```
pub trait Key {
    /// Calls `read` with the key's bytes.
    fn with_bytes<R>(&self, read: impl FnOnce(&[u8]) -> R) -> R;
}

/// Implements [`Key`] for each of some types, from one expression for the bytes.
macro_rules! keys {
    ($($kind:ty),+ => |$key:ident| $bytes:expr) => {$(
        impl Key for $kind {
            #[inline(always)]
            fn with_bytes<R>(&self, read: impl FnOnce(&[u8]) -> R) -> R {
                let $key = self;
                read($bytes)
            }
        }
    )+};
}

keys!([u8], Vec<u8>, Box<[u8]>, Cow<'_, [u8]> => |key| key);
keys!(str, String, Box<str>, Cow<'_, str> => |key| key.as_bytes());
// One width for all, or `insert(7)` and `contains(7_u64)` would be about different keys.
keys!(u64 => |key| &key.to_le_bytes());
keys!(u8, u16, u32, usize, i8, i16, i32, i64, isize => |key| &(*key as u64).to_le_bytes());
keys!(u128 => |key| &key.to_le_bytes()[..if *key >> 64 == 0 { 8 } else { 16 }]);
keys!(i128 => |key| &key.to_le_bytes()[..if *key >> 64 == 0 || *key >> 63 == -1 { 8 } else { 16 }]);

impl<const N: usize> Key for [u8; N] {
    #[inline(always)]
    fn with_bytes<R>(&self, read: impl FnOnce(&[u8]) -> R) -> R {
        read(self)
    }
}

impl<K: Key + ?Sized> Key for &K {
    #[inline(always)]
    fn with_bytes<R>(&self, read: impl FnOnce(&[u8]) -> R) -> R {
        K::with_bytes(self, read)
    }
}
