//! std's `Condvar`, and the `Barrier` that is made of one.

use std::sync::LockResult;
use std::time::Duration;

use super::locks::map_guard;
use super::{Mutex, MutexGuard};
use crate::raw::{GiveUp, WaitQueue};

#[derive(Debug, Default)]
pub struct Condvar(WaitQueue);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct WaitTimeoutResult(bool);

impl WaitTimeoutResult {
    pub fn timed_out(&self) -> bool {
        self.0
    }
}

impl Condvar {
    pub const fn new() -> Self {
        Self(WaitQueue::new())
    }

    #[track_caller]
    pub fn wait<'a, T>(&self, guard: MutexGuard<'a, T>) -> LockResult<MutexGuard<'a, T>> {
        let (mutex, lock) = MutexGuard::leave(guard);
        self.0.wait(lock, GiveUp::Spuriously);
        MutexGuard::enter(mutex)
    }

    #[track_caller]
    pub fn wait_while<'a, T, F: FnMut(&mut T) -> bool>(
        &self,
        mut guard: MutexGuard<'a, T>,
        mut condition: F,
    ) -> LockResult<MutexGuard<'a, T>> {
        while condition(&mut guard) {
            guard = self.wait(guard)?;
        }
        Ok(guard)
    }

    #[track_caller]
    pub fn wait_timeout<'a, T>(
        &self,
        guard: MutexGuard<'a, T>,
        _timeout: Duration,
    ) -> LockResult<(MutexGuard<'a, T>, WaitTimeoutResult)> {
        let (mutex, lock) = MutexGuard::leave(guard);
        let timed_out = self.0.wait(lock, GiveUp::AtTimeout);
        map_guard(MutexGuard::enter(mutex), |guard| (guard, WaitTimeoutResult(timed_out)))
    }

    #[track_caller]
    pub fn wait_timeout_while<'a, T, F: FnMut(&mut T) -> bool>(
        &self,
        mut guard: MutexGuard<'a, T>,
        timeout: Duration,
        mut condition: F,
    ) -> LockResult<(MutexGuard<'a, T>, WaitTimeoutResult)> {
        let mut last = WaitTimeoutResult(false);
        while condition(&mut guard) {
            if last.timed_out() {
                return Ok((guard, last));
            }
            (guard, last) = self.wait_timeout(guard, timeout)?;
        }
        Ok((guard, WaitTimeoutResult(false)))
    }

    #[track_caller]
    pub fn notify_one(&self) {
        self.0.notify_one();
    }

    #[track_caller]
    pub fn notify_all(&self) {
        self.0.notify_all();
    }
}

#[derive(Debug)]
pub struct Barrier {
    parties: usize,
    arrivals: Mutex<usize>,
    all_here: Condvar,
}

#[derive(Debug)]
pub struct BarrierWaitResult(bool);

impl BarrierWaitResult {
    pub fn is_leader(&self) -> bool {
        self.0
    }
}

impl Barrier {
    pub const fn new(parties: usize) -> Self {
        Self { parties, arrivals: Mutex::new(0), all_here: Condvar::new() }
    }

    #[track_caller]
    pub fn wait(&self) -> BarrierWaitResult {
        let mut arrivals = self.arrivals.lock().expect("nothing panics under this lock");
        *arrivals += 1;
        let full = arrivals.next_multiple_of(self.parties.max(1));
        let is_last = *arrivals == full;
        if is_last {
            self.all_here.notify_all();
        }
        drop(self.all_here.wait_while(arrivals, |arrivals| *arrivals < full));
        BarrierWaitResult(is_last)
    }
}
