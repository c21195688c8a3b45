//! `std::sync` as a twin sees it, and what a check's fakes are built from inside a model.
//!
//! This is an allow-list: a primitive that is not modelled is missing, so it cannot slip by
//! unseen. The methods do what their namesakes in `std` do, and are documented there.
#![allow(missing_docs, reason = "std documents each of these")]

pub mod atomic;
mod condvar;
mod locks;
pub mod mpsc;
mod once;

pub use condvar::{Barrier, BarrierWaitResult, Condvar, WaitTimeoutResult};
pub use locks::{Mutex, MutexGuard, RwLock, RwLockReadGuard, RwLockWriteGuard};
pub use once::{LazyLock, Once, OnceLock};
pub use std::sync::{Arc, LockResult, PoisonError, TryLockError, TryLockResult, Weak};
