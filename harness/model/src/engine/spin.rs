//! Tells a thread that is spinning from one that is working.
//!
//! An operation is a *repeat* if the same line has already touched the same object and nobody has
//! changed it since. After a few repeats a thread *skims*: it runs on, but no other thread is
//! scheduled in between. If the loop soon ends by itself it was work, such as k probes of one word, and
//! the search starts again with more patience, so that no schedule is lost. If it does not, the
//! thread *rests* until someone changes what it is polling. Before that is trusted, a few such loops
//! are followed much further, since a wait may give up.

use std::mem;

use super::{ObjectId, Site};

const REPEATS_BEFORE_REST: u32 = 1_000;
/// What a resting thread is granted when no other thread can run, before it counts as endless.
const REPEATS_AT_LAST_CHANCE: u32 = 100_000;
/// More than any back-off makes between two tries.
const PAUSES_BEFORE_REST: u32 = 100_000;

/// A longer run of repeats is a wait with a limit, not work.
const LONGEST_WORK: u32 = 12;

#[derive(Default)]
pub(crate) struct SpinWatch {
    /// What the thread has touched and nobody has changed since.
    unchanged: Vec<(Site, ObjectId)>,
    stale_reads: Vec<(Site, ObjectId)>,
    repeats: u32,
    /// Calls of `yield_now` and its kin since the last operation.
    pauses: u32,
    /// Whether there has been such a call between two of the repeats.
    has_paused: bool,
    pub(super) has_rested: bool,
    /// A thread that polls under a lock must rest outside it.
    fewest_locks: usize,
    pub(super) locks_held: usize,
    pub(super) on_last_chance: bool,
}

impl SpinWatch {
    pub(super) fn is_repeat(&self, site: Site, object: ObjectId) -> bool {
        self.unchanged.iter().any(|&(s, o)| o == object && s == site)
    }

    pub(super) fn repeats(&self) -> u32 {
        self.repeats
    }

    pub(super) fn is_out_of(&self, patience: u32) -> bool {
        self.repeats >= patience
    }

    pub(super) fn is_skimming(&self, patience: u32) -> bool {
        self.repeats > patience
    }

    pub(super) fn should_rest(&self) -> bool {
        let limit = if self.on_last_chance { REPEATS_AT_LAST_CHANCE } else { REPEATS_BEFORE_REST };
        self.repeats > limit && self.locks_held <= self.fewest_locks
    }

    pub(super) fn has_only_paused(&self) -> bool {
        self.pauses > PAUSES_BEFORE_REST
    }

    pub(super) fn pause(&mut self) {
        self.pauses += 1;
    }

    /// Counts an operation, and returns the patience that the thread has proved to need.
    pub(super) fn touch(&mut self, site: Site, object: ObjectId) -> u32 {
        let has_just_paused = mem::take(&mut self.pauses) > 0;
        if !self.is_repeat(site, object) {
            self.unchanged.push((site, object));
            return self.stop_repeating();
        }
        // Only the later repeats are sure to be inside the loop.
        if self.repeats <= REPEATS_BEFORE_REST / 2 {
            self.fewest_locks = self.locks_held;
        }
        self.fewest_locks = self.fewest_locks.min(self.locks_held);
        self.has_paused |= has_just_paused;
        self.repeats += 1;
        0
    }

    /// Ends a run of repeats, and returns its length if it was work. In a wait, a change is
    /// as good after the first try as after any other, and trying each would exhaust the search.
    pub(super) fn stop_repeating(&mut self) -> u32 {
        let is_work = !self.on_last_chance && !self.has_paused && self.repeats <= LONGEST_WORK;
        let length = if is_work { self.repeats } else { 0 };
        self.start_afresh();
        length
    }

    pub(super) fn start_afresh(&mut self) {
        (self.repeats, self.pauses, self.has_paused, self.on_last_chance) = (0, 0, false, false);
    }

    pub(super) fn grant_last_chance(&mut self) {
        (self.pauses, self.on_last_chance) = (0, true);
    }

    /// Notes that `object` has changed, and returns whether the thread had been looking at it.
    pub(super) fn forget(&mut self, object: ObjectId) -> bool {
        let before = self.unchanged.len();
        self.unchanged.retain(|&(_, o)| o != object);
        self.unchanged.len() < before
    }

    /// A store becomes visible in the end, so one line may miss it only so often.
    pub(super) fn may_read_stale(&self, site: Site, object: ObjectId, patience: u32) -> bool {
        let so_far = self.stale_reads.iter().filter(|&&(s, o)| o == object && s == site).count();
        so_far <= patience as usize
    }

    pub(super) fn read_stale(&mut self, site: Site, object: ObjectId) {
        self.stale_reads.push((site, object));
        self.forget(object);
    }
}
