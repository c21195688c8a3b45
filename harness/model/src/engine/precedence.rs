//! Which steps come before which in *every* equivalent schedule: the order of conflicts.
//!
//! It keeps stale reads rare. A load that misses a store is the same as a fresh load made before
//! that store, which the search tries anyway, unless the store has to come before the load.

use super::execution::Execution;
use super::sleep::Footprint;
use super::threads::Wait;
use super::{Clock, ObjectId};

/// What has to precede a thread's next step.
#[derive(Clone, Copy, Default)]
pub(super) struct Past {
    pub now: Clock,
    /// The same, less what the step in progress has added by touching its object.
    pub before_this_step: Clock,
}

/// What has to precede the next conflicting access to an object.
#[derive(Default)]
pub(super) struct Accesses {
    reads: Clock,
    writes: Clock,
}

impl Execution {
    pub(super) fn begin_step(&mut self, footprint: Footprint, object: ObjectId) {
        let me = self.current;
        let thread = self.me();
        thread.view.now.tick(me);
        thread.past.now.tick(me);
        thread.past.before_this_step = thread.past.now;
        self.order_as_read(object);
        self.rouse_sleepers(footprint);
    }

    pub(super) fn order_after_fences(&mut self) {
        let fences = self.objects[Self::FENCES].accesses.writes;
        self.me().past.before_this_step.join(&fences);
        self.order_as_read(Self::FENCES);
    }

    fn order_as_read(&mut self, object: ObjectId) {
        let (past, accesses) =
            (&mut self.threads[self.current].past, &mut self.objects[object].accesses);
        past.now.join(&accesses.writes);
        accesses.reads.join(&past.now);
        self.trail.update(self.current, past.now);
    }

    pub(super) fn order_as_write(&mut self, object: ObjectId) {
        let (past, accesses) =
            (&mut self.threads[self.current].past, &mut self.objects[object].accesses);
        past.now.join(&accesses.reads);
        accesses.writes = past.now;
        self.trail.update(self.current, past.now);
        self.rouse_sleepers(Footprint::Writes(object));
    }

    /// `later` can only go on because of what `earlier` has done.
    pub(super) fn order_threads(&mut self, earlier: usize, later: usize) {
        let theirs = self.threads[earlier].past.now;
        self.threads[later].past.now.join(&theirs);
    }

    fn rouse_sleepers(&mut self, footprint: Footprint) {
        for id in self.replay.sleep_sets.touch(footprint) {
            if self.threads[id].waits_for(&Wait::Conflict) {
                self.unblock(id);
            }
        }
    }
}
