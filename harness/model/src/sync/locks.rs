//! std's `Mutex` and `RwLock`. The model decides who gets in; the real lock inside, which is then
//! always free, holds the data and does the poisoning.

use std::ops::{Deref, DerefMut};
use std::sync::{self as real, LockResult, PoisonError, TryLockError, TryLockResult};
use std::{fmt, mem};

use crate::engine::remember_if_static;
use crate::raw::{Lock, Mode};

/// Unlocks when dropped.
pub(super) struct Hold<'a>(pub &'a Lock, pub Mode);

impl Drop for Hold<'_> {
    fn drop(&mut self) {
        self.0.unlock(self.1);
    }
}

pub(super) fn map_guard<G, H>(result: LockResult<G>, wrap: impl FnOnce(G) -> H) -> LockResult<H> {
    match result {
        Ok(guard) => Ok(wrap(guard)),
        Err(poisoned) => Err(PoisonError::new(wrap(poisoned.into_inner()))),
    }
}

macro_rules! lock {
    ($name:ident) => {
        #[derive(Default)]
        #[repr(C)]
        pub struct $name<T: ?Sized> {
            lock: Lock,
            real: real::$name<T>,
        }

        impl<T> $name<T> {
            pub const fn new(value: T) -> Self {
                Self { lock: Lock::new(), real: real::$name::new(value) }
            }

            pub fn into_inner(self) -> LockResult<T> {
                self.real.into_inner()
            }
        }

        impl<T: ?Sized> $name<T> {
            pub fn get_mut(&mut self) -> LockResult<&mut T> {
                self.real.get_mut()
            }

            pub fn is_poisoned(&self) -> bool {
                self.real.is_poisoned()
            }

            pub fn clear_poison(&self) {
                self.real.clear_poison();
            }
        }

        impl<T> From<T> for $name<T> {
            fn from(value: T) -> Self {
                Self::new(value)
            }
        }

        impl<T: ?Sized + fmt::Debug> fmt::Debug for $name<T> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.real.fmt(f)
            }
        }
    };
}

/// Declares a guard, and the blocking and the trying method that return it.
macro_rules! guard {
    ($guard:ident, $lock:ident, $mode:ident, $take:ident, $try_take:ident) => {
        #[must_use]
        pub struct $guard<'a, T: ?Sized> {
            // Dropped in this order, so the real lock is free before the model admits anyone.
            real: real::$guard<'a, T>,
            _hold: Hold<'a>,
            _owner: &'a $lock<T>,
        }

        impl<T: ?Sized> $lock<T> {
            #[track_caller]
            pub fn $take(&self) -> LockResult<$guard<'_, T>> {
                self.lock.lock(Mode::$mode);
                $guard::enter(self)
            }

            #[track_caller]
            pub fn $try_take(&self) -> TryLockResult<$guard<'_, T>> {
                if !self.lock.try_lock(Mode::$mode) {
                    return Err(TryLockError::WouldBlock);
                }
                Ok($guard::enter(self)?)
            }
        }

        impl<'a, T: ?Sized> $guard<'a, T> {
            /// For a thread that the model has admitted.
            pub(super) fn enter(owner: &'a $lock<T>) -> LockResult<Self> {
                remember_if_static(owner);
                let hold = Hold(&owner.lock, Mode::$mode);
                map_guard(owner.real.$take(), |real| Self { real, _hold: hold, _owner: owner })
            }
        }

        impl<T: ?Sized> Deref for $guard<'_, T> {
            type Target = T;
            fn deref(&self) -> &T {
                &self.real
            }
        }

        impl<T: ?Sized + fmt::Debug> fmt::Debug for $guard<'_, T> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.real.fmt(f)
            }
        }

        impl<T: ?Sized + fmt::Display> fmt::Display for $guard<'_, T> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.real.fmt(f)
            }
        }
    };
}

lock!(Mutex);
lock!(RwLock);
guard!(MutexGuard, Mutex, Mutex, lock, try_lock);
guard!(RwLockReadGuard, RwLock, Read, read, try_read);
guard!(RwLockWriteGuard, RwLock, Write, write, try_write);

impl<T: ?Sized> DerefMut for MutexGuard<'_, T> {
    fn deref_mut(&mut self) -> &mut T {
        &mut self.real
    }
}

impl<T: ?Sized> DerefMut for RwLockWriteGuard<'_, T> {
    fn deref_mut(&mut self) -> &mut T {
        &mut self.real
    }
}

impl<'a, T: ?Sized> MutexGuard<'a, T> {
    /// Gives up the data but stays the holder in the model, for a condition variable to take over.
    pub(super) fn leave(guard: Self) -> (&'a Mutex<T>, &'a Lock) {
        mem::forget(guard._hold);
        (guard._owner, &guard._owner.lock)
    }
}

impl<'a, T: ?Sized> RwLockWriteGuard<'a, T> {
    #[track_caller]
    pub fn downgrade(guard: Self) -> RwLockReadGuard<'a, T> {
        let (owner, real) = (guard._owner, real::RwLockWriteGuard::downgrade(guard.real));
        mem::forget(guard._hold);
        owner.lock.downgrade(Mode::Write, Mode::Read);
        RwLockReadGuard { real, _hold: Hold(&owner.lock, Mode::Read), _owner: owner }
    }
}
