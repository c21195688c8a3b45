//! `std::thread` as a twin sees it. A panic that escapes any thread fails the model.
#![allow(missing_docs, reason = "std documents each of these")]

mod handle;
mod local;
mod spawn;

pub use std::thread::{AccessError, Result, available_parallelism, panicking};
use std::time::Duration;

pub use handle::{Thread, ThreadId, current, park, park_timeout};
pub use local::LocalKey;
pub use spawn::{Builder, JoinHandle, Scope, ScopedJoinHandle, scope, spawn};

pub fn yield_now() {
    crate::engine::pause();
}

/// Takes no time: the model already tries every order that a delay could bring about.
pub fn sleep(_duration: Duration) {
    crate::engine::pause();
}
