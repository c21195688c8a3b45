//! One indivisible operation on one shared object: what every modelled primitive is made of.

use std::cell::Cell;
use std::panic::Location;
use std::ptr;
use std::rc::Rc;

use super::execution::{Execution, if_running, with};
use super::explorer::{self, stop};
use super::gates::{self, GateSet, Gates};
use super::replay::Move;
use super::sleep::Footprint;
use super::threads::{self, Wait};
use super::{Detail, ObjectId, Remark, Site, Step, Stop, chase};

/// How many operations the check's own thread may make between races before it counts as spinning.
const MAX_OPERATIONS_ALONE: u32 = 5_000_000;

/// Names a primitive by its address, so that the primitive is no larger than the real one.
/// It must be the first field of a `#[repr(C)]` struct that is not empty.
#[derive(Debug, Default)]
pub struct Identity(());

impl Identity {
    /// An object that the model has not met yet.
    pub const fn new() -> Self {
        Self(())
    }

    fn address(&self) -> usize {
        ptr::from_ref(self).addr()
    }
}

impl Drop for Identity {
    /// The next object at this address must not inherit this one's history.
    fn drop(&mut self) {
        if_running(|run| run.by_address.remove(&self.address()));
    }
}

/// An operation in progress. No other thread runs until the next one begins, or this one waits.
pub struct Access {
    pub(crate) object: ObjectId,
    pub(super) site: Site,
    /// `None` if the operation is not scheduled: its thread is alone, skimming or in a chase.
    gates: Option<Rc<Gates>>,
    /// No gate is passed twice. Loom would charge the second pass to a [`flip`](super::flip) in
    /// between, and try other threads there, in the middle of the operation.
    is_write: Cell<bool>,
    meets_fences: Cell<bool>,
}

impl Access {
    /// Lets other threads run, then begins an operation, which counts as a read so far.
    #[track_caller]
    pub fn begin(identity: &Identity) -> Self {
        Self::begin_on(with(|run| run.object_at(identity.address())))
    }

    #[track_caller]
    pub(super) fn begin_on(object: ObjectId) -> Self {
        let site = Location::caller();
        let mut access = Self::new(object, site);
        if is_alone() {
            return access;
        }
        chase::before_step(object);
        if with(|run| run.me().spin.is_repeat(site, object) && run.me().spin.should_rest())
            && !explorer::follows_long_loop()
        {
            with(|run| run.me().spin.has_rested = true);
            threads::block(Wait::Spinning);
        }
        let skims = with(|run| {
            let patience = run.search.allowance.patience;
            let spin = &run.me().spin;
            spin.is_repeat(site, object) && spin.is_out_of(patience)
        });
        // A fence changes what `SeqCst` accesses to any object may see.
        let footprint = if object == Execution::FENCES {
            Footprint::Anything
        } else {
            Footprint::Reads(object)
        };
        if !skims {
            access.schedule(|gates| &gates.main, footprint);
        }
        with(|run| {
            run.begin_step(footprint, object);
            let repeats = run.me().spin.touch(site, object);
            run.need_patience(repeats);
        });
        access
    }

    /// Begins the release of a lock, which is neither a repeat nor progress.
    #[track_caller]
    pub(crate) fn begin_unlock(identity: &Identity) -> Self {
        let object = with(|run| run.object_at(identity.address()));
        let mut access = Self::new(object, Location::caller());
        if !is_alone() && !with(Execution::is_skimming) {
            access.schedule(|gates| &gates.unlocks, Footprint::Writes(object));
        }
        with(|run| {
            run.begin_step(Footprint::Writes(object), object);
            run.order_as_write(object);
        });
        access
    }

    fn new(object: ObjectId, site: Site) -> Self {
        Self { object, site, gates: None, is_write: false.into(), meets_fences: false.into() }
    }

    fn schedule(&mut self, set: impl Fn(&Gates) -> &GateSet, footprint: Footprint) {
        if with(|run| run.chase.is_some()) {
            return;
        }
        threads::offer_suspension();
        let (me, gates) = with(|run| (run.current, run.gates_of(self.object)));
        let moment = loop {
            let moment = gates::yield_to_search();
            with(|run| run.resume(me));
            explorer::record(Move::Touch { site: self.site, shared_object: gates.serial });
            // A thread that is unwinding was not chosen: it is still in its last step.
            if std::thread::panicking() || with(|run| run.replay.sleep_sets.admit(me, footprint)) {
                break moment;
            }
            threads::block(Wait::Conflict);
        };
        set(&gates).also_read(me);
        with(|run| run.trail.mark(me, self.object, moment));
        self.gates = Some(gates);
    }

    pub(super) fn is_scheduled(&self) -> bool {
        self.gates.is_some()
    }

    /// Makes this operation a write. Call it before any [`flip`](super::flip).
    pub(crate) fn conflicts_with_reads(&self) {
        if let Some(gates) = &self.gates
            && !self.is_write.replace(true)
        {
            gates.main.also_write();
        }
        with(|run| run.order_as_write(self.object));
    }

    /// For an operation whose result depends on whether a lock has been released yet.
    pub(crate) fn conflicts_with_unlocks(&self) {
        if let Some(gates) = &self.gates {
            gates.unlocks.also_write();
        }
    }

    pub(super) fn conflicts_with_fences(&self) {
        if self.is_scheduled() && !self.meets_fences.replace(true) {
            let (me, gates) = with(|run| (run.current, run.gates_of(Execution::FENCES)));
            gates.main.also_read(me);
        }
        with(Execution::order_after_fences);
    }

    /// The object has a new state: this thread has made progress, and those waiting try again.
    pub(crate) fn changed(&self) {
        with(|run| {
            run.me().spin.forget(self.object);
            let repeats = run.me().spin.stop_repeating();
            run.need_patience(repeats);
            run.disturb_spinners(self.object);
        });
    }

    /// A lock has changed hands. For this thread that is no progress: it may be polling under it.
    pub(crate) fn lock_changed(&self, locks_gained: isize) {
        with(|run| {
            let spin = &mut run.me().spin;
            spin.locks_held = spin.locks_held.saturating_add_signed(locks_gained);
            // Two threads that poll under one lock would keep each other awake, and never settle.
            if !(spin.has_rested && run.is_settling()) {
                run.disturb_spinners(self.object);
            }
        });
    }

    /// Wakes every thread that waits on the object, and counts them.
    pub(crate) fn wake_all(&self) -> usize {
        with(|run| run.waiters(self.object).into_iter().map(|id| run.wake(id)).count())
    }

    /// Sleeps until another thread wakes this one.
    pub(crate) fn wait(self) {
        threads::block(Wait::Object(self.object));
    }

    /// Like [`wait`](Self::wait), but returns `true` if it timed out instead.
    pub(crate) fn wait_or_time_out(self) -> bool {
        explorer::spurious_event() || threads::block(Wait::ObjectOrTimeout(self.object))
    }

    /// Adds this operation to the story, and returns its step unless it was left out.
    pub(crate) fn log(&self, verb: &'static str, remark: Option<Remark>) -> Option<usize> {
        with(|run| self.log_in(run, verb, Detail::None, remark))
    }

    pub(super) fn log_in(
        &self,
        run: &mut Execution,
        verb: &'static str,
        detail: Detail,
        remark: Option<Remark>,
    ) -> Option<usize> {
        let thread = run.current;
        if run.is_alone() || run.chase.is_some_and(|chase| !chase.tells(thread, &detail)) {
            return None;
        }
        if !self.is_scheduled() && run.is_skimming() {
            if let Some(last) = run.steps.iter_mut().rfind(|step| step.thread == thread) {
                last.remark = Some(Remark::Repeats);
            }
            return None;
        }
        // A guard is dropped at no line that the learner wrote.
        let site = (verb != "unlock").then_some(self.site);
        run.steps.push(Step { thread, site, object: Some(self.object), verb, detail, remark });
        Some(run.steps.len() - 1)
    }
}

impl Execution {
    fn is_skimming(&mut self) -> bool {
        let patience = self.search.allowance.patience;
        self.me().spin.is_skimming(patience)
    }

    fn gates_of(&mut self, object: ObjectId) -> Rc<Gates> {
        Rc::clone(self.objects[object].gates.get_or_insert_with(|| {
            self.shared_objects += 1;
            Rc::new(Gates::new(self.shared_objects))
        }))
    }
}

/// Whether the check's own thread is the only one. If so, counts an operation against it.
fn is_alone() -> bool {
    let (alone, operations) = with(|run| {
        let alone = run.is_alone();
        run.operations_alone += u32::from(alone);
        (alone, run.operations_alone)
    });
    if operations > MAX_OPERATIONS_ALONE {
        stop(Stop::EndlessSpin(0));
    }
    alone
}

/// What `spin_loop`, `yield_now` and `sleep` do. A loop that has nothing else in it polls
/// something that the model cannot see, such as an `Arc`'s count, so the others get their turn.
pub(crate) fn pause() {
    if !is_alone() {
        with(|run| run.me().spin.pause());
        if with(|run| run.me().spin.has_only_paused()) {
            threads::block(Wait::Spinning);
        }
    }
}

pub(crate) fn note(text: String) {
    with(|run| {
        if !run.is_alone() {
            run.note(text);
        }
    });
}
