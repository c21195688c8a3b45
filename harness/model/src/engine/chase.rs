//! One very long schedule, in which a *rival* has a turn before every step of a *quarry*.
//!
//! A loop that gives up after many tries fails only when it loses as many races in a row, and no
//! search of all schedules reaches that far. Nothing is searched here, and loads see the newest
//! value, so a failure is a real execution but a pass says nothing about other schedules.

use std::mem;

use super::execution::{Execution, with};
use super::threads::{self, Job, Wait};
use super::{Detail, ObjectId};

/// After this many steps the quarry is left in peace. Each costs a few of loom's branches.
const MAX_STEPS: u32 = 12_000;
/// How many of the quarry's steps the story tells.
const STEPS_TOLD: u32 = 8;

#[derive(Clone, Copy, Default)]
pub(super) struct Chase {
    quarry: usize,
    rival: usize,
    steps: u32,
    /// What the quarry is about to touch.
    next: Option<ObjectId>,
    rival_has_touched_next: bool,
    is_rivals_turn: bool,
    is_over: bool,
}

impl Chase {
    /// Whether an operation belongs in the story: the rival's reads would only clutter it.
    pub(super) fn tells(&self, thread: usize, detail: &Detail) -> bool {
        let is_write = matches!(detail, Detail::Memory { wrote: Some(_), .. });
        self.steps <= STEPS_TOLD && (thread != self.rival || is_write)
    }
}

/// Runs `quarry`, and `turn` on another thread before each of its steps.
pub(crate) fn run(quarry: Job<'_>, rival: &str, mut turn: impl FnMut()) {
    let first = with(|run| run.threads.len());
    with(|run| run.chase = Some(Chase { quarry: first, rival: first + 1, ..Chase::default() }));
    let flee = Box::new(|| {
        (quarry.work)();
        with(Execution::end_chase);
    });
    let pursue = Box::new(|| {
        while wait_for_turn() {
            turn();
        }
    });
    let jobs =
        vec![Job { label: quarry.label, work: flee }, Job { label: rival.into(), work: pursue }];
    threads::run_together(jobs, false);
    with(|run| run.chase = None);
}

/// Whether `action` touches the object that the quarry is about to.
pub(crate) fn meets_next_step(action: impl FnOnce()) -> bool {
    with(|run| run.the_chase().rival_has_touched_next = false);
    action();
    with(|run| run.the_chase().rival_has_touched_next)
}

/// Called as any operation on `object` begins.
pub(super) fn before_step(object: ObjectId) {
    if with(|run| run.offer_turn(object)) {
        threads::block(Wait::Turn);
    }
}

/// Returns `false` if there will be no more turns.
fn wait_for_turn() -> bool {
    loop {
        if with(|run| mem::take(&mut run.the_chase().is_rivals_turn)) {
            // Doing the same in every turn is not spinning.
            with(|run| run.me().spin.start_afresh());
            return true;
        } else if with(|run| run.the_chase().is_over) {
            return false;
        }
        threads::block(Wait::Turn);
    }
}

impl Execution {
    /// The quarry, if it has stood back. It goes on when the rival cannot: at the end of a turn, or
    /// in the middle of one that needs a lock of the quarry's.
    pub(super) fn waiting_quarry(&self) -> Option<usize> {
        self.chase.map(|chase| chase.quarry).filter(|&id| self.threads[id].waits_for(&Wait::Turn))
    }

    fn the_chase(&mut self) -> &mut Chase {
        self.chase.as_mut().expect("a chase is under way")
    }

    /// Returns whether the current thread must stand back for the rival.
    fn offer_turn(&mut self, object: ObjectId) -> bool {
        let Some(chase) = &mut self.chase else { return false };
        if self.current != chase.quarry {
            chase.rival_has_touched_next |= chase.next == Some(object);
            return false;
        }
        chase.steps += 1;
        if chase.steps > MAX_STEPS || std::thread::panicking() {
            return false;
        }
        (chase.next, chase.is_rivals_turn) = (Some(object), true);
        self.rouse_rival()
    }

    fn end_chase(&mut self) {
        let chase = self.the_chase();
        (chase.next, chase.is_rivals_turn, chase.is_over) = (None, false, true);
        let steps = chase.steps;
        if steps > STEPS_TOLD {
            self.note(format!("and so on, for {steps} steps in all"));
        }
        self.rouse_rival();
    }

    /// Returns whether the rival can run.
    fn rouse_rival(&mut self) -> bool {
        let rival = self.the_chase().rival;
        if self.threads[rival].waits_for(&Wait::Turn) {
            self.wake(rival);
        }
        self.threads[rival].can_run()
    }
}
