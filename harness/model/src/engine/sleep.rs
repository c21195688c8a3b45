//! Sleep sets, which loom lacks: without them it retries, exponentially often, orders that differ
//! only in steps that do not conflict.
//!
//! Once every schedule that starts with thread X's step has been tried from some point, X *sleeps*
//! in the other schedules from that point, until a step that conflicts with its own. If only
//! sleepers are left, the execution is a repeat, and it is run to its end without branching.

use super::ObjectId;

/// What a step touches.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Footprint {
    Reads(ObjectId),
    Writes(ObjectId),
    Anything,
}

impl Footprint {
    fn conflicts_with(self, other: Self) -> bool {
        match (self, other) {
            (Self::Anything, _) | (_, Self::Anything) => true,
            (Self::Reads(_), Self::Reads(_)) => false,
            (Self::Reads(a) | Self::Writes(a), Self::Reads(b) | Self::Writes(b)) => a == b,
        }
    }

    fn widened_by(self, other: Self) -> Self {
        match (self, other) {
            (Self::Reads(a), Self::Reads(b)) if a == b => self,
            _ if !self.conflicts_with(other) => Self::Anything,
            (Self::Anything, _) | (_, Self::Anything) => Self::Anything,
            (Self::Reads(object) | Self::Writes(object), _) => Self::Writes(object),
        }
    }
}

type Move = (usize, Footprint);

/// A point in the schedule, which outlives one execution.
#[derive(Default)]
struct Fork {
    taken: Option<Move>,
    exhausted: Vec<Move>,
}

#[derive(Default)]
pub(super) struct SleepSets {
    forks: Vec<Fork>,
    /// How many steps this execution has taken.
    depth: usize,
    sleepers: Vec<Move>,
    is_off: bool,
}

impl SleepSets {
    pub fn for_next_execution(self) -> Self {
        Self { forks: self.forks, ..Self::default() }
    }

    /// For the rest of this execution.
    pub fn switch_off(&mut self) {
        self.is_off = true;
    }

    /// This execution has left the last one's path by running another thread.
    pub fn took_another_thread(&mut self) {
        self.forks.truncate(self.depth + 1);
        if let Some(fork) = self.forks.get_mut(self.depth) {
            fork.exhausted.extend(fork.taken.take());
        }
    }

    /// This execution has left the last one's path by giving another answer within a step.
    pub fn took_another_answer(&mut self) {
        self.forks.truncate(self.depth);
    }

    /// Lets `thread` take the next step, unless it is asleep.
    pub fn admit(&mut self, thread: usize, footprint: Footprint) -> bool {
        if self.is_off {
            return true;
        }
        if self.forks.len() == self.depth {
            self.forks.push(Fork::default());
        }
        let fork = &mut self.forks[self.depth];
        if self.sleepers.iter().chain(&fork.exhausted).any(|sleeper| sleeper.0 == thread) {
            return false;
        }
        self.sleepers.extend(&fork.exhausted);
        fork.taken.get_or_insert((thread, footprint));
        self.depth += 1;
        true
    }

    /// Notes what the step in progress touches, and returns the sleepers that this wakes.
    pub fn touch(&mut self, footprint: Footprint) -> Vec<usize> {
        let current = self.depth.checked_sub(1).filter(|_| !self.is_off);
        if let Some((_, so_far)) = current.and_then(|depth| self.forks[depth].taken.as_mut()) {
            *so_far = so_far.widened_by(footprint);
        }
        let woken = self.sleepers.extract_if(.., |sleeper| sleeper.1.conflicts_with(footprint));
        woken.map(|(thread, _)| thread).collect()
    }
}
