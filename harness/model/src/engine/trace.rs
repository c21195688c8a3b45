//! The record of one execution, from which a story is told.

use std::panic::Location;
use std::sync::atomic::Ordering;

use super::ObjectId;

/// A place in the source.
pub(crate) type Site = &'static Location<'static>;

/// One operation of one thread.
pub(crate) struct Step {
    pub thread: usize,
    pub site: Option<Site>,
    pub object: Option<ObjectId>,
    pub verb: &'static str,
    pub detail: Detail,
    pub remark: Option<Remark>,
}

/// The values that a step read and wrote.
pub(crate) enum Detail {
    None,
    Note(String),
    Memory { format: Format, order: Ordering, read: Option<u64>, wrote: Option<u64> },
}

/// How to show the bits of a value.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Format {
    /// `true` or `false`.
    Bool,
    /// Decimal while small, else hexadecimal.
    Unsigned,
    /// Decimal, from sign-extended bits.
    Signed,
    /// `#1`, `#2`, … in order of appearance, since addresses differ from run to run.
    Pointer,
}

/// What deserves the reader's attention in a step. Numbers are indices of other steps.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Remark {
    Misses(usize),
    Overwrites(usize),
    Fails,
    FailsSpuriously,
    Waits,
    WaitsForLockTakenAt(usize),
    Repeats,
}

/// Why an execution was cut short.
pub(crate) enum Stop {
    Panic(String),
    Deadlock,
    EndlessSpin(usize),
    Blocked { suspended: usize, waiting: usize },
    GaveUp(Limit),
}

/// A limit of the model, as opposed to a fault that it found.
pub(crate) enum Limit {
    Schedules(u64),
    Steps(usize),
    Threads(usize),
    Unrepeatable,
}

/// An execution that was cut short.
pub(crate) struct Ending {
    pub stop: Stop,
    pub labels: Vec<String>,
    pub steps: Vec<Step>,
    /// The threads that had not ended, other than the check's own.
    pub unfinished: Vec<usize>,
}

impl Ending {
    pub fn is_conclusive(&self) -> bool {
        !matches!(self.stop, Stop::GaveUp(_))
    }

    /// Whether some thread took a step after another's first, and before that one's end.
    pub fn threads_overlap(&self) -> bool {
        let mut turns: Vec<usize> = self.steps.iter().map(|step| step.thread).collect();
        // A thread that was under way still had a step to come.
        let under_way = self.unfinished.iter().filter(|thread| turns.contains(thread));
        turns.extend(Vec::from_iter(under_way.copied()));
        turns.dedup();
        (1..turns.len()).any(|turn| turns[..turn].contains(&turns[turn]))
    }
}
