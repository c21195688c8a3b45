//! The raw reader-writer lock.

use std::time::{Duration, Instant};

use model::raw::{Lock, Mode};

#[repr(C)]
pub struct RawRwLock<const RECURSIVE: bool = false> {
    lock: Lock,
    /// Gives it the real one's size, and an address of its own.
    _state: usize,
}

pub type RawRwLockRecursive = RawRwLock<true>;

impl<const RECURSIVE: bool> RawRwLock<RECURSIVE> {
    const READ: Mode = if RECURSIVE { Mode::RecursiveRead } else { Mode::Read };
}

// SAFETY: the model admits readers or one writer, never both.
unsafe impl<const RECURSIVE: bool> lock_api::RawRwLock for RawRwLock<RECURSIVE> {
    const INIT: Self = Self { lock: Lock::new(), _state: 0 };
    type SharedGuard = ();
    type ExclusiveGuard = ();

    #[track_caller]
    fn lock_shared(&self) {
        self.lock.lock(Self::READ);
    }

    #[track_caller]
    fn try_lock_shared(&self) -> Option<()> {
        self.lock.try_lock(Self::READ).then_some(())
    }

    unsafe fn unlock_shared(&self, (): ()) {
        self.lock.unlock(Mode::Read);
    }

    #[track_caller]
    fn lock_exclusive(&self) {
        self.lock.lock(Mode::Write);
    }

    #[track_caller]
    fn try_lock_exclusive(&self) -> Option<()> {
        self.lock.try_lock(Mode::Write).then_some(())
    }

    unsafe fn unlock_exclusive(&self, (): ()) {
        self.lock.unlock(Mode::Write);
    }

    #[track_caller]
    fn is_locked(&self) -> bool {
        self.lock.is_closed_to(Mode::Write)
    }

    #[track_caller]
    fn is_locked_exclusive(&self) -> bool {
        self.lock.is_closed_to(Mode::Read)
    }
}

// SAFETY: the model admits one upgradable reader, and upgrades it once the others have left.
unsafe impl<const RECURSIVE: bool> lock_api::RawRwLockUpgrade for RawRwLock<RECURSIVE> {
    type UpgradableGuard = ();

    #[track_caller]
    fn lock_upgradable(&self) {
        self.lock.lock(Mode::Upgradable);
    }

    #[track_caller]
    fn try_lock_upgradable(&self) -> Option<()> {
        self.lock.try_lock(Mode::Upgradable).then_some(())
    }

    unsafe fn unlock_upgradable(&self, (): ()) {
        self.lock.unlock(Mode::Upgradable);
    }

    #[track_caller]
    unsafe fn upgrade(&self, (): ()) {
        self.lock.upgrade();
    }

    #[track_caller]
    unsafe fn try_upgrade(&self, (): ()) -> Result<(), ()> {
        self.lock.try_upgrade().then_some(()).ok_or(())
    }
}

// SAFETY: a downgrade is one step, so no writer gets in between.
unsafe impl<const RECURSIVE: bool> lock_api::RawRwLockDowngrade for RawRwLock<RECURSIVE> {
    #[track_caller]
    unsafe fn downgrade(&self, (): ()) {
        self.lock.downgrade(Mode::Write, Mode::Read);
    }
}

// SAFETY: these downgrades are one step too.
unsafe impl<const RECURSIVE: bool> lock_api::RawRwLockUpgradeDowngrade for RawRwLock<RECURSIVE> {
    #[track_caller]
    unsafe fn downgrade_upgradable(&self, (): ()) {
        self.lock.downgrade(Mode::Upgradable, Mode::Read);
    }

    #[track_caller]
    unsafe fn downgrade_to_upgradable(&self, (): ()) {
        self.lock.downgrade(Mode::Write, Mode::Upgradable);
    }
}

// SAFETY: these unlock as the plain methods do.
unsafe impl<const RECURSIVE: bool> lock_api::RawRwLockFair for RawRwLock<RECURSIVE> {
    unsafe fn unlock_shared_fair(&self, (): ()) {
        self.lock.unlock(Mode::Read);
    }

    unsafe fn unlock_exclusive_fair(&self, (): ()) {
        self.lock.unlock(Mode::Write);
    }
}

// SAFETY: these lock as the `try_` methods do.
unsafe impl<const RECURSIVE: bool> lock_api::RawRwLockTimed for RawRwLock<RECURSIVE> {
    type Duration = Duration;
    type Instant = Instant;

    #[track_caller]
    fn try_lock_shared_for(&self, _: Duration) -> Option<()> {
        lock_api::RawRwLock::try_lock_shared(self)
    }

    #[track_caller]
    fn try_lock_shared_until(&self, _: Instant) -> Option<()> {
        lock_api::RawRwLock::try_lock_shared(self)
    }

    #[track_caller]
    fn try_lock_exclusive_for(&self, _: Duration) -> Option<()> {
        lock_api::RawRwLock::try_lock_exclusive(self)
    }

    #[track_caller]
    fn try_lock_exclusive_until(&self, _: Instant) -> Option<()> {
        lock_api::RawRwLock::try_lock_exclusive(self)
    }
}

// SAFETY: so do these.
unsafe impl<const RECURSIVE: bool> lock_api::RawRwLockUpgradeTimed for RawRwLock<RECURSIVE> {
    #[track_caller]
    fn try_lock_upgradable_for(&self, _: Duration) -> Option<()> {
        lock_api::RawRwLockUpgrade::try_lock_upgradable(self)
    }

    #[track_caller]
    fn try_lock_upgradable_until(&self, _: Instant) -> Option<()> {
        lock_api::RawRwLockUpgrade::try_lock_upgradable(self)
    }

    #[track_caller]
    unsafe fn try_upgrade_for(&self, (): (), _: Duration) -> Result<(), ()> {
        self.lock.try_upgrade().then_some(()).ok_or(())
    }

    #[track_caller]
    unsafe fn try_upgrade_until(&self, (): (), _: Instant) -> Result<(), ()> {
        self.lock.try_upgrade().then_some(()).ok_or(())
    }
}
