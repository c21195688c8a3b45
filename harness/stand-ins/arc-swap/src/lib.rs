//! `arc-swap` for twins. The real cell holds the pointer; the model sees a `SeqCst` atomic.
#![allow(missing_docs, reason = "arc-swap documents each of these")]

use std::fmt;
use std::ops::Deref;
use std::sync::Arc;
use std::sync::atomic::Ordering::SeqCst;

pub use arc_swap::{AsRaw, Guard, RefCnt};
use model::raw::{Access, Format, Identity, reset_if_static};

pub type ArcSwap<T> = ArcSwapAny<Arc<T>>;
pub type ArcSwapOption<T> = ArcSwapAny<Option<Arc<T>>>;

#[repr(C)]
pub struct ArcSwapAny<T: RefCnt> {
    identity: Identity,
    real: arc_swap::ArcSwapAny<T>,
}

fn address<T: RefCnt>(pointer: &T) -> u64 {
    T::as_ptr(pointer).addr() as u64
}

impl<T: RefCnt> ArcSwapAny<T> {
    pub fn new(value: T) -> Self {
        Self { identity: Identity::new(), real: value.into() }
    }

    pub fn into_inner(self) -> T {
        self.real.into_inner()
    }

    #[track_caller]
    pub fn load(&self) -> Guard<T> {
        Guard::from_inner(self.load_full())
    }

    #[track_caller]
    pub fn load_full(&self) -> T {
        let access = self.begin();
        let newest = self.real.load_full();
        // Every store here is `SeqCst`, so the model has no older value to offer.
        access.load(Format::Pointer, address(&newest), SeqCst);
        newest
    }

    #[track_caller]
    pub fn store(&self, value: T) {
        self.swap(value);
    }

    #[track_caller]
    pub fn swap(&self, value: T) -> T {
        let (access, new) = (self.begin(), address(&value));
        let old = self.real.swap(value);
        access.update("swap", Format::Pointer, address(&old), new, SeqCst);
        old
    }

    #[track_caller]
    pub fn compare_and_swap<C: AsRaw<T::Base>>(&self, current: C, new: T) -> Guard<T> {
        let (access, new_address) = (self.begin(), address(&new));
        let found = self.real.load_full();
        if T::as_ptr(&found) == current.as_raw() {
            self.real.store(new);
            access.update("CAS", Format::Pointer, address(&found), new_address, SeqCst);
        } else {
            access.failed_update("CAS", Format::Pointer, address(&found), SeqCst, false);
        }
        Guard::from_inner(found)
    }

    #[track_caller]
    pub fn rcu<R: Into<T>, F: FnMut(&T) -> R>(&self, mut update: F) -> T {
        let mut current = self.load_full();
        loop {
            let found = Guard::into_inner(self.compare_and_swap(&current, update(&current).into()));
            if address(&found) == address(&current) {
                return found;
            }
            current = found;
        }
    }

    #[track_caller]
    fn begin(&self) -> Access {
        reset_if_static(self);
        Access::begin(&self.identity)
    }
}

impl<T> ArcSwap<T> {
    pub fn from_pointee(value: T) -> Self {
        Self::new(Arc::new(value))
    }
}

impl<T> ArcSwapOption<T> {
    pub fn from_pointee<V: Into<Option<T>>>(value: V) -> Self {
        Self::new(value.into().map(Arc::new))
    }

    pub fn empty() -> Self {
        Self::const_empty()
    }

    pub const fn const_empty() -> Self {
        Self { identity: Identity::new(), real: arc_swap::ArcSwapOption::const_empty() }
    }
}

impl<T: RefCnt> From<T> for ArcSwapAny<T> {
    fn from(value: T) -> Self {
        Self::new(value)
    }
}

impl<T: RefCnt + Default> Default for ArcSwapAny<T> {
    fn default() -> Self {
        Self::new(T::default())
    }
}

impl<T: RefCnt + fmt::Debug> fmt::Debug for ArcSwapAny<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.real.fmt(f)
    }
}

/// Loads every time. The real one is only quicker about it.
#[derive(Debug, Clone)]
pub struct Cache<A, T> {
    source: A,
    cached: T,
}

impl<A: Deref<Target = ArcSwapAny<T>>, T: RefCnt> Cache<A, T> {
    #[track_caller]
    pub fn new(source: A) -> Self {
        Self { cached: source.load_full(), source }
    }

    #[track_caller]
    pub fn load(&mut self) -> &T {
        self.cached = self.source.load_full();
        &self.cached
    }
}

pub mod cache {
    pub use crate::Cache;
}
