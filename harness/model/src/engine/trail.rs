//! Makes loom's backtracking safe to combine with sleep sets.
//!
//! To reverse a race between a step and a later one of thread P, loom runs P first. But if P's next
//! step came after a step of a third thread, that thread has to go first, and with sleep sets loom
//! may never get round to it. (See "source sets" in Abdulla and others, *Optimal Dynamic Partial
//! Order Reduction*, 2014.) At such steps, every thread is tried.

use loom::sync::Condvar;

use super::execution::Execution;
use super::{Clock, MAX_THREADS, ObjectId, gates};

/// The scheduled steps of one execution.
#[derive(Default)]
pub(super) struct Trail(Vec<Mark>);

struct Mark {
    thread: usize,
    object: ObjectId,
    /// What has to precede the step, itself included.
    past: Clock,
    /// Passed by this step alone.
    tripwire: Condvar,
}

impl Trail {
    pub fn mark(&mut self, thread: usize, object: ObjectId, tripwire: Condvar) {
        self.0.push(Mark { thread, object, past: Clock::default(), tripwire });
    }

    pub fn update(&mut self, thread: usize, past: Clock) {
        if let Some(mark) = self.0.last_mut().filter(|mark| mark.thread == thread) {
            mark.past = past;
        }
    }

    /// Call from a thread that was blocked all along. Loom sees it race with each tripwire's step,
    /// and since it could not have run there, tries every thread that could.
    pub fn widen_search(&self) {
        let marks = self.0.iter().enumerate();
        let doubtful = marks.filter(|&(index, mark)| mark.needs_third_thread(&self.0[index + 1..]));
        gates::pass_in_one_step(doubtful.map(|(_, mark)| &mark.tripwire));
    }
}

impl Mark {
    fn needs_third_thread(&self, later: &[Mark]) -> bool {
        let others = || (0..MAX_THREADS).filter(|&thread| thread != self.thread);
        let next_steps =
            || others().filter_map(|thread| later.iter().find(|it| it.thread == thread));
        let may_race =
            |thread| later.iter().any(|it| it.thread == thread && self.may_conflict_with(it));
        next_steps().any(|next| {
            next_steps().any(|third| third.thread != next.thread && third.precedes(next))
                && may_race(next.thread)
        })
    }

    fn may_conflict_with(&self, other: &Self) -> bool {
        self.object == other.object || [self.object, other.object].contains(&Execution::FENCES)
    }

    fn precedes(&self, other: &Self) -> bool {
        self.past.of(self.thread) <= other.past.of(self.thread)
    }
}
