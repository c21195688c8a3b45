//! `OnceLock`, `Once` and `LazyLock`: double-checked locking, done right.

use std::ops::Deref;
use std::sync::atomic::Ordering::{Acquire, Release};
use std::{fmt, sync as real};

use super::atomic::AtomicBool;
use super::locks::Hold;
use crate::engine::{pause, remember_if_static};
use crate::raw::{Lock, Mode};

#[repr(C)]
pub struct OnceLock<T> {
    initialising: Lock,
    /// Keeps the lock's address apart from that of an atomic or a lock in the other fields.
    _spacer: u8,
    done: AtomicBool,
    value: real::OnceLock<T>,
}

impl<T> OnceLock<T> {
    pub const fn new() -> Self {
        Self {
            initialising: Lock::new(),
            _spacer: 0,
            done: AtomicBool::new(false),
            value: real::OnceLock::new(),
        }
    }

    #[track_caller]
    pub fn get(&self) -> Option<&T> {
        remember_if_static(self);
        self.done.load(Acquire).then(|| self.value.get())?
    }

    #[track_caller]
    pub fn get_or_init<F: FnOnce() -> T>(&self, init: F) -> &T {
        if let Some(value) = self.get() {
            return value;
        }
        self.initialising.lock(Mode::Mutex);
        let _hold = Hold(&self.initialising, Mode::Mutex);
        if let Some(value) = self.value.get() {
            return value;
        }
        let value = init();
        let value = self.value.get_or_init(|| value);
        self.done.store(true, Release);
        value
    }

    #[track_caller]
    pub fn set(&self, value: T) -> Result<(), T> {
        let mut unused = Some(value);
        self.get_or_init(|| unused.take().expect("runs at most once"));
        unused.map_or(Ok(()), Err)
    }

    #[track_caller]
    pub fn wait(&self) -> &T {
        loop {
            match self.get() {
                Some(value) => return value,
                None => pause(),
            }
        }
    }

    pub fn get_mut(&mut self) -> Option<&mut T> {
        self.value.get_mut()
    }

    pub fn take(&mut self) -> Option<T> {
        std::mem::take(self).into_inner()
    }

    pub fn into_inner(self) -> Option<T> {
        self.value.into_inner()
    }
}

impl<T> Default for OnceLock<T> {
    fn default() -> Self {
        Self::new()
    }
}

impl<T> From<T> for OnceLock<T> {
    fn from(value: T) -> Self {
        Self { done: AtomicBool::new(true), value: value.into(), ..Self::new() }
    }
}

impl<T: Clone> Clone for OnceLock<T> {
    #[track_caller]
    fn clone(&self) -> Self {
        self.get().cloned().map_or_else(Self::new, Self::from)
    }
}

impl<T: PartialEq> PartialEq for OnceLock<T> {
    #[track_caller]
    fn eq(&self, other: &Self) -> bool {
        self.get() == other.get()
    }
}

impl<T: Eq> Eq for OnceLock<T> {}

impl<T: fmt::Debug> fmt::Debug for OnceLock<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.value.fmt(f)
    }
}

#[derive(Debug, Default)]
pub struct Once(OnceLock<()>);

impl Once {
    pub const fn new() -> Self {
        Self(OnceLock::new())
    }

    #[track_caller]
    pub fn call_once<F: FnOnce()>(&self, action: F) {
        self.0.get_or_init(action);
    }

    #[track_caller]
    pub fn is_completed(&self) -> bool {
        self.0.get().is_some()
    }

    #[track_caller]
    pub fn wait(&self) {
        self.0.wait();
    }
}

pub struct LazyLock<T, F = fn() -> T> {
    once: Once,
    real: real::LazyLock<T, F>,
}

impl<T, F: FnOnce() -> T> LazyLock<T, F> {
    pub const fn new(init: F) -> Self {
        Self { once: Once::new(), real: real::LazyLock::new(init) }
    }

    #[track_caller]
    pub fn force(this: &Self) -> &T {
        remember_if_static(this);
        this.once.call_once(|| _ = real::LazyLock::force(&this.real));
        &this.real
    }

    #[track_caller]
    pub fn get(this: &Self) -> Option<&T> {
        this.once.is_completed().then(|| &*this.real)
    }
}

impl<T, F: FnOnce() -> T> Deref for LazyLock<T, F> {
    type Target = T;

    #[track_caller]
    fn deref(&self) -> &T {
        Self::force(self)
    }
}

impl<T: Default> Default for LazyLock<T> {
    fn default() -> Self {
        Self::new(T::default)
    }
}

impl<T: fmt::Debug, F> fmt::Debug for LazyLock<T, F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.real.fmt(f)
    }
}
