//! One lock for every `Mutex` and `RwLock`.

use std::sync::atomic::Ordering::{Acquire, Release};

use crate::engine::{Access, Clock, Identity, Remark, with};

/// How a lock is held.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    /// A mutex.
    Mutex,
    /// Shared with readers and one upgradable reader.
    Read,
    /// The same, but taken even while a writer waits. It is held, and released, as `Read`.
    RecursiveRead,
    /// Shared with readers only.
    Upgradable,
    /// Shared with nobody.
    Write,
}

impl Mode {
    fn is_exclusive(self) -> bool {
        matches!(self, Self::Mutex | Self::Write)
    }

    fn once_held(self) -> Self {
        if self == Self::RecursiveRead { Self::Read } else { self }
    }

    fn excludes(self, other: Self) -> bool {
        self.is_exclusive()
            || other.is_exclusive()
            || (self, other) == (Self::Upgradable, Self::Upgradable)
    }

    fn verb(self) -> &'static str {
        match self {
            Self::Mutex => "lock",
            Self::Read | Self::RecursiveRead => "read-lock",
            Self::Upgradable => "upgradable-lock",
            Self::Write => "write-lock",
        }
    }
}

struct Holder {
    thread: usize,
    mode: Mode,
    step: Option<usize>,
}

#[derive(Default)]
pub(crate) struct LockState {
    holders: Vec<Holder>,
    /// A waiting writer keeps new readers out, as in std and parking_lot. That is why taking a
    /// read lock twice can deadlock.
    writer_waits: bool,
    /// What readers did before unlocking. Writers learn it; other readers need not.
    released_by_readers: Clock,
}

impl LockState {
    /// Why the lock cannot be had. With `held`, the thread is upgrading from that mode.
    fn obstacle(&self, thread: usize, wanted: Mode, held: Option<Mode>) -> Option<Remark> {
        let is_own = |holder: &Holder| holder.thread == thread && Some(holder.mode) == held;
        match self.holders.iter().find(|holder| !is_own(holder) && holder.mode.excludes(wanted)) {
            Some(holder) => Some(holder.step.map_or(Remark::Waits, Remark::WaitsForLockTakenAt)),
            None => (self.writer_waits && matches!(wanted, Mode::Read | Mode::Upgradable))
                .then_some(Remark::Waits),
        }
    }

    fn remove(&mut self, thread: usize, mode: Mode) -> Option<Holder> {
        let index = self.holders.iter().rposition(|it| it.thread == thread && it.mode == mode)?;
        Some(self.holders.remove(index))
    }
}

/// A lock with no data and no size. Like an [`Identity`], it must come first in its struct.
#[derive(Debug, Default)]
#[repr(transparent)]
pub struct Lock(Identity);

impl Lock {
    /// An unlocked lock.
    pub const fn new() -> Self {
        Self(Identity::new())
    }

    /// Waits until the lock can be had in `mode`, and takes it.
    #[track_caller]
    pub fn lock(&self, mode: Mode) {
        self.wait_for(mode, None);
    }

    /// Takes the lock if that needs no waiting. A timed attempt is the same, since the holder can
    /// always be slower than the timeout.
    #[track_caller]
    pub fn try_lock(&self, mode: Mode) -> bool {
        self.try_for(mode, None)
    }

    /// Waits for the readers to leave, and turns an upgradable lock into a write lock.
    #[track_caller]
    pub fn upgrade(&self) {
        self.wait_for(Mode::Write, Some(Mode::Upgradable));
    }

    /// [`upgrade`](Self::upgrade), if that needs no waiting.
    #[track_caller]
    pub fn try_upgrade(&self) -> bool {
        self.try_for(Mode::Write, Some(Mode::Upgradable))
    }

    /// Weakens the hold without letting a writer in between.
    #[track_caller]
    pub fn downgrade(&self, from: Mode, to: Mode) {
        let access = Access::begin_unlock(&self.0);
        let step = access.log("downgrade", None);
        release(&access, from);
        with(|run| {
            let holder = Holder { thread: run.current, mode: to, step };
            run.objects[access.object].lock.holders.push(holder);
        });
        access.lock_changed(0);
    }

    /// Releases a hold in `mode`.
    pub fn unlock(&self, mode: Mode) {
        let access = Access::begin_unlock(&self.0);
        access.log("unlock", None);
        release(&access, mode);
        access.lock_changed(-1);
    }

    /// Whether a holder would keep out a thread that wants `mode`.
    #[track_caller]
    pub fn is_closed_to(&self, mode: Mode) -> bool {
        let access = self.begin_attempt();
        access.log("is_locked", None);
        with(|run| run.objects[access.object].lock.obstacle(run.current, mode, None).is_some())
    }

    #[track_caller]
    fn begin_attempt(&self) -> Access {
        let access = Access::begin(&self.0);
        access.conflicts_with_reads();
        access.conflicts_with_unlocks();
        access
    }

    #[track_caller]
    fn try_for(&self, mode: Mode, held: Option<Mode>) -> bool {
        let access = self.begin_attempt();
        let taken = take(&access, mode, held).is_ok();
        if !taken {
            access.log(mode.verb(), Some(Remark::Fails));
        }
        taken
    }

    #[track_caller]
    fn wait_for(&self, mode: Mode, held: Option<Mode>) {
        loop {
            let access = Access::begin(&self.0);
            if mode.once_held() != Mode::Read {
                access.conflicts_with_reads();
            }
            let Err(obstacle) = take(&access, mode, held) else { return };
            access.log(mode.verb(), Some(obstacle));
            with(|run| {
                let lock = &mut run.objects[access.object].lock;
                // Behind an upgradable reader, a writer has not yet shut the door on readers.
                let is_next =
                    held.is_some() || lock.holders.iter().all(|it| it.mode != Mode::Upgradable);
                lock.writer_waits |= mode == Mode::Write && is_next;
            });
            access.wait();
        }
    }
}

fn take(access: &Access, mode: Mode, held: Option<Mode>) -> Result<(), Remark> {
    if let Some(obstacle) =
        with(|run| run.objects[access.object].lock.obstacle(run.current, mode, held))
    {
        return Err(obstacle);
    }
    let step = access.log(if held.is_some() { "upgrade" } else { mode.verb() }, None);
    let released_by_readers = with(|run| {
        let lock = &mut run.objects[access.object].lock;
        held.and_then(|held| lock.remove(run.current, held));
        lock.holders.push(Holder { thread: run.current, mode: mode.once_held(), step });
        lock.released_by_readers
    });
    access.synchronise(Acquire);
    if mode.is_exclusive() {
        access.acquire(&released_by_readers);
    }
    access.lock_changed(held.is_none().into());
    Ok(())
}

fn release(access: &Access, mode: Mode) {
    if mode != Mode::Read {
        access.synchronise(Release);
    }
    let now = access.now();
    let may_admit_others = with(|run| {
        let lock = &mut run.objects[access.object].lock;
        lock.remove(run.current, mode);
        lock.released_by_readers.join(&now);
        let may_admit_others =
            mode != Mode::Read || lock.holders.iter().all(|it| it.mode != Mode::Read);
        lock.writer_waits &= !may_admit_others;
        may_admit_others
    });
    if may_admit_others {
        access.wake_all();
    }
}
