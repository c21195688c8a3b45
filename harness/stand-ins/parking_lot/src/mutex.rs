//! The raw mutex and its condition variable.

use std::num::NonZeroUsize;
use std::time::{Duration, Instant};

use model::raw::{GiveUp, Lock, Mode, WaitQueue};

#[repr(C)]
pub struct RawMutex {
    lock: Lock,
    /// Gives it the real one's size, and an address of its own.
    _state: u8,
}

// SAFETY: the model admits one holder at a time.
unsafe impl lock_api::RawMutex for RawMutex {
    const INIT: Self = Self { lock: Lock::new(), _state: 0 };
    type Guard = ();

    #[track_caller]
    fn lock(&self) {
        self.lock.lock(Mode::Mutex);
    }

    #[track_caller]
    fn try_lock(&self) -> Option<()> {
        self.lock.try_lock(Mode::Mutex).then_some(())
    }

    unsafe fn unlock(&self, (): ()) {
        self.lock.unlock(Mode::Mutex);
    }

    #[track_caller]
    fn is_locked(&self) -> bool {
        self.lock.is_closed_to(Mode::Mutex)
    }
}

// SAFETY: it unlocks as `unlock` does.
unsafe impl lock_api::RawMutexFair for RawMutex {
    unsafe fn unlock_fair(&self, (): ()) {
        self.lock.unlock(Mode::Mutex);
    }
}

// SAFETY: it locks as `try_lock` does.
unsafe impl lock_api::RawMutexTimed for RawMutex {
    type Duration = Duration;
    type Instant = Instant;

    #[track_caller]
    fn try_lock_for(&self, _: Duration) -> Option<()> {
        lock_api::RawMutex::try_lock(self)
    }

    #[track_caller]
    fn try_lock_until(&self, _: Instant) -> Option<()> {
        lock_api::RawMutex::try_lock(self)
    }
}

pub struct RawThreadId;

// SAFETY: no two running threads have the same number.
unsafe impl lock_api::GetThreadId for RawThreadId {
    const INIT: Self = Self;

    fn nonzero_thread_id(&self) -> NonZeroUsize {
        NonZeroUsize::MIN.saturating_add(model::raw::thread_number())
    }
}

pub struct RawCondvar(WaitQueue);

// SAFETY: a wait returns with the mutex held again.
unsafe impl lock_api::RawCondvar for RawCondvar {
    const INIT: Self = Self(WaitQueue::new());
    type RawMutex = RawMutex;

    #[track_caller]
    unsafe fn wait(&self, mutex: &RawMutex, (): &mut ()) {
        self.0.wait(&mutex.lock, GiveUp::Never);
    }

    #[track_caller]
    fn notify_one(&self) -> bool {
        self.0.notify_one()
    }

    #[track_caller]
    fn notify_all(&self) -> usize {
        self.0.notify_all()
    }
}

// SAFETY: a timed wait also returns with the mutex held again.
unsafe impl lock_api::RawCondvarTimed for RawCondvar {
    fn checked_duration_to_instant(timeout: &Duration) -> Option<Instant> {
        Instant::now().checked_add(*timeout)
    }

    #[track_caller]
    unsafe fn wait_until(&self, mutex: &RawMutex, (): &mut (), _: &Instant) -> bool {
        self.0.wait(&mutex.lock, GiveUp::AtTimeout)
    }
}
