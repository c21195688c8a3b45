//! Atomics. Each wraps the real one, which holds the newest value and does the arithmetic.

use std::sync::atomic as real;
use std::sync::atomic::Ordering::Relaxed;
pub use std::sync::atomic::{Ordering, compiler_fence};
use std::{fmt, ptr};

use crate::engine::{self, Access, Format, Identity, remember_if_static};

#[track_caller]
pub fn fence(order: Ordering) {
    engine::fence(order);
}

/// A value as the model's memory keeps it.
trait Bits: Copy + PartialEq {
    const FORMAT: Format;
    fn to_bits(self) -> u64;
    fn from_bits(bits: u64) -> Self;
}

impl Bits for bool {
    const FORMAT: Format = Format::Bool;
    fn to_bits(self) -> u64 {
        self.into()
    }
    fn from_bits(bits: u64) -> Self {
        bits != 0
    }
}

impl<T> Bits for *mut T {
    const FORMAT: Format = Format::Pointer;
    fn to_bits(self) -> u64 {
        self.expose_provenance() as u64
    }
    fn from_bits(bits: u64) -> Self {
        ptr::with_exposed_provenance_mut(bits as usize)
    }
}

/// Declares an atomic type with the methods that all share, and the listed read-modify-writes.
macro_rules! atomic {
    ($name:ident $(<$param:ident>)?, $value:ty, $($update:ident)*) => {
        #[repr(C)]
        pub struct $name $(<$param>)? {
            identity: Identity,
            real: real::$name $(<$param>)?,
        }

        impl $(<$param>)? $name $(<$param>)? {
            pub const fn new(value: $value) -> Self {
                Self { identity: Identity::new(), real: real::$name::new(value) }
            }

            pub fn get_mut(&mut self) -> &mut $value {
                self.real.get_mut()
            }

            pub fn into_inner(self) -> $value {
                self.real.into_inner()
            }

            #[track_caller]
            pub fn load(&self, order: Ordering) -> $value {
                let access = self.begin();
                Bits::from_bits(access.load(<$value>::FORMAT, self.real.load(order).to_bits(), order))
            }

            #[track_caller]
            pub fn store(&self, value: $value, order: Ordering) {
                let (access, old) = (self.begin(), self.bits());
                self.real.store(value, order);
                access.store(<$value>::FORMAT, old, self.bits(), order);
            }

            $(#[track_caller]
            pub fn $update(&self, value: $value, order: Ordering) -> $value {
                let access = self.begin();
                let old = self.real.$update(value, order);
                access.update(stringify!($update), <$value>::FORMAT, old.to_bits(), self.bits(), order);
                old
            })*

            #[track_caller]
            pub fn compare_exchange(
                &self, current: $value, new: $value, success: Ordering, failure: Ordering,
            ) -> Result<$value, $value> {
                self.exchange(self.begin(), current, new, success, failure)
            }

            #[track_caller]
            pub fn compare_exchange_weak(
                &self, current: $value, new: $value, success: Ordering, failure: Ordering,
            ) -> Result<$value, $value> {
                let access = self.begin();
                let old = self.bits();
                if old == current.to_bits() && access.fails_spuriously(old, new.to_bits(), success) {
                    access.failed_update("CAS", <$value>::FORMAT, old, failure, true);
                    return Err(self.real.load(Relaxed));
                }
                self.exchange(access, current, new, success, failure)
            }

            #[track_caller]
            pub fn try_update(
                &self, set: Ordering, fetch: Ordering, mut f: impl FnMut($value) -> Option<$value>,
            ) -> Result<$value, $value> {
                let mut current = self.load(fetch);
                while let Some(new) = f(current) {
                    match self.compare_exchange(current, new, set, fetch) {
                        Err(found) => current = found,
                        done => return done,
                    }
                }
                Err(current)
            }

            #[track_caller]
            pub fn fetch_update<F: FnMut($value) -> Option<$value>>(
                &self, set: Ordering, fetch: Ordering, f: F,
            ) -> Result<$value, $value> {
                self.try_update(set, fetch, f)
            }

            #[track_caller]
            pub fn update(
                &self, set: Ordering, fetch: Ordering, mut f: impl FnMut($value) -> $value,
            ) -> $value {
                let (Ok(old) | Err(old)) = self.try_update(set, fetch, |old| Some(f(old)));
                old
            }

            #[track_caller]
            fn begin(&self) -> Access {
                remember_if_static(self);
                Access::begin(&self.identity)
            }

            fn bits(&self) -> u64 {
                self.real.load(Relaxed).to_bits()
            }

            fn exchange(
                &self, access: Access, current: $value, new: $value, success: Ordering, failure: Ordering,
            ) -> Result<$value, $value> {
                let result = self.real.compare_exchange(current, new, success, failure);
                match result {
                    Ok(old) => access.update("CAS", <$value>::FORMAT, old.to_bits(), self.bits(), success),
                    Err(_) => access.failed_update("CAS", <$value>::FORMAT, self.bits(), failure, false),
                }
                result
            }
        }

        impl $(<$param>)? Default for $name $(<$param>)? {
            fn default() -> Self {
                Self { identity: Identity::new(), real: Default::default() }
            }
        }

        impl $(<$param>)? From<$value> for $name $(<$param>)? {
            fn from(value: $value) -> Self {
                Self::new(value)
            }
        }

        impl $(<$param>)? fmt::Debug for $name $(<$param>)? {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.real.fmt(f)
            }
        }
    };
}

macro_rules! integers {
    ($format:ident: $($name:ident $value:ty),*) => {$(
        impl Bits for $value {
            const FORMAT: Format = Format::$format;
            fn to_bits(self) -> u64 {
                self as u64
            }
            fn from_bits(bits: u64) -> Self {
                bits as Self
            }
        }

        atomic!($name, $value,
            swap fetch_add fetch_sub fetch_and fetch_nand fetch_or fetch_xor fetch_max fetch_min);
    )*};
}

integers!(Unsigned: AtomicU8 u8, AtomicU16 u16, AtomicU32 u32, AtomicU64 u64, AtomicUsize usize);
integers!(Signed: AtomicI8 i8, AtomicI16 i16, AtomicI32 i32, AtomicI64 i64, AtomicIsize isize);
atomic!(AtomicBool, bool, swap fetch_and fetch_nand fetch_or fetch_xor);
atomic!(AtomicPtr<T>, *mut T, swap);

impl AtomicBool {
    #[track_caller]
    pub fn fetch_not(&self, order: Ordering) -> bool {
        self.fetch_xor(true, order)
    }
}
