//! One queue for every `Condvar`.

use std::sync::Mutex;

use super::{Lock, Mode};
use crate::engine::{Access, Identity, Remark, flip, remember_if_static, spurious_event, with};

/// The threads that wait on a condition variable.
#[derive(Debug, Default)]
#[repr(C)]
pub struct WaitQueue {
    identity: Identity,
    /// A thread joins before it unlocks its mutex, so it can be notified before it sleeps.
    waiters: Mutex<Vec<usize>>,
}

impl WaitQueue {
    /// A queue with nobody in it.
    pub const fn new() -> Self {
        Self { identity: Identity::new(), waiters: Mutex::new(Vec::new()) }
    }

    /// Unlocks `mutex`, sleeps until notified, and locks it again. A wait that `may_give_up`, by
    /// a timeout or a spurious wake-up, returns `true` when it did.
    #[track_caller]
    pub fn wait(&self, mutex: &Lock, may_give_up: GiveUp) -> bool {
        let me = with(|run| run.current);
        let access = self.begin();
        access.log("wait on", None);
        self.edit(|waiters| waiters.push(me));
        mutex.unlock(Mode::Mutex);

        let access = self.begin();
        if self.edit(|waiters| waiters.contains(&me)) {
            match may_give_up {
                GiveUp::AtTimeout => _ = access.wait_or_time_out(),
                GiveUp::Spuriously if spurious_event() => {
                    access.log("wait on", Some(Remark::FailsSpuriously));
                }
                _ => {
                    access.log("sleep on", Some(Remark::Waits));
                    access.wait();
                }
            }
        }
        let gave_up = self.edit(|waiters| waiters.extract_if(.., |id| *id == me).count() > 0);
        mutex.lock(Mode::Mutex);
        gave_up
    }

    /// Wakes one waiter, whichever it may be, and returns whether there was one.
    #[track_caller]
    pub fn notify_one(&self) -> bool {
        let access = self.begin();
        access.log("notify_one", None);
        let Some(last) = self.edit(|waiters| waiters.len().checked_sub(1)) else {
            return false;
        };
        let index = (0..last).find(|_| !flip()).unwrap_or(last);
        let chosen = self.edit(|waiters| waiters.remove(index));
        with(|run| {
            if run.waiters(access.object).contains(&chosen) {
                run.wake(chosen);
            }
        });
        true
    }

    /// Wakes every waiter, and counts them.
    #[track_caller]
    pub fn notify_all(&self) -> usize {
        let access = self.begin();
        access.log("notify_all", None);
        access.wake_all();
        self.edit(|waiters| waiters.drain(..).count())
    }

    #[track_caller]
    fn begin(&self) -> Access {
        remember_if_static(self);
        let access = Access::begin(&self.identity);
        access.conflicts_with_reads();
        access.changed();
        access
    }

    fn edit<T>(&self, action: impl FnOnce(&mut Vec<usize>) -> T) -> T {
        action(&mut self.waiters.lock().expect("nothing panics under this lock"))
    }
}

/// When a wait may end without a notification.
#[derive(Debug, Clone, Copy)]
pub enum GiveUp {
    /// As in parking_lot.
    Never,
    /// As in std.
    Spuriously,
    /// A timed wait.
    AtTimeout,
}
