//! Runs a model, and on failure finds out what kind of fault it is.

use std::fmt;

use crate::engine::{self, Ending, Limit, Rules, Stop};
use crate::story;

/// Runs `body` under every schedule.
///
/// # Panics
///
/// With the story of a failing schedule, if there is one or if the search cannot be completed.
#[track_caller]
pub fn check(body: impl Fn() + Sync) {
    Model::default().check(body);
}

/// The limits of a search. They count work, not time, so every machine reaches the same verdict.
#[derive(Debug, Clone, Copy)]
pub struct Model {
    /// How many schedules to try before giving up with [`Fault::Inconclusive`].
    pub max_schedules: u64,
    /// For a scene too large to search in full: how often a schedule may interrupt a thread that
    /// could go on. A pass then says nothing about the other schedules.
    pub max_preemptions: Option<usize>,
}

impl Default for Model {
    fn default() -> Self {
        Self { max_schedules: 50_000, max_preemptions: None }
    }
}

/// Why a model did not pass.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Fault {
    /// It fails even when no two threads overlap.
    Sequential,
    /// It fails when threads take turns in some order, whatever the memory orderings.
    Interleaving,
    /// It fails only when a weak compare-exchange fails, or a wait ends, for no reason.
    Spurious,
    /// It fails only when a load returns an old value.
    Ordering,
    /// Every thread waits.
    Deadlock,
    /// A thread polls for a change that never comes.
    EndlessSpin,
    /// A thread that must make progress waits for a suspended one.
    Blocked,
    /// The search was not completed, so nothing is known.
    Inconclusive,
}

/// A model that did not pass. It displays as the story of the failing schedule.
#[derive(Debug)]
pub struct Failure {
    /// The kind of fault.
    pub fault: Fault,
    story: String,
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.story)
    }
}

impl std::error::Error for Failure {}

impl Model {
    /// [`check()`], within these limits.
    #[track_caller]
    pub fn check(self, body: impl Fn() + Sync) {
        if let Err(failure) = self.run(&body) {
            panic!("{failure}");
        }
    }

    /// Like [`check`](Self::check), but running out of schedules is no failure. It proves nothing, so
    /// it belongs only beside a check.
    #[track_caller]
    pub fn sample(self, body: impl Fn() + Sync) {
        if let Err(failure) = self.run(&body) {
            assert!(failure.fault == Fault::Inconclusive, "{failure}");
        }
    }

    /// [`check`](Self::check), for a scene in which some right answers have too many schedules. Code
    /// that outlasts the full search must pass all those with up to three preemptions, or two if
    /// even these are too many.
    #[track_caller]
    pub fn check_large(self, body: impl Fn() + Sync) {
        for max_preemptions in [None, Some(3)] {
            let rules = Self { max_preemptions, ..self }.rules();
            match engine::explore(rules, &body) {
                Ok(_) => return,
                Err(Ending { stop: Stop::GaveUp(Limit::Schedules(_)), .. }) => {}
                Err(ending) => panic!("{}", Failure::diagnose(rules, ending, &body)),
            }
        }
        Self { max_preemptions: Some(2), ..self }.check(body);
    }

    /// Runs `body` under every schedule, and returns how many there were.
    pub fn run(self, body: &(dyn Fn() + Sync)) -> Result<u64, Failure> {
        let rules = self.rules();
        engine::explore(rules, body).map_err(|first| Failure::diagnose(rules, first, body))
    }

    fn rules(self) -> Rules {
        let Self { max_preemptions, max_schedules } = self;
        Rules { stale_reads: true, spurious_events: true, max_preemptions, max_schedules }
    }
}

impl Failure {
    /// Explains `first`, which a search under the rules `everything` has found.
    fn diagnose(everything: Rules, first: Ending, body: &(dyn Fn() + Sync)) -> Self {
        // The first failure found for a lost update is often a stale read, which suggests that a
        // stronger ordering would cure it. So tell the one that needs the fewest liberties.
        let fresh = Rules { stale_reads: false, ..everything };
        let plain = Rules { spurious_events: false, ..fresh };
        let find = |rules| engine::explore(rules, body).err().filter(|found| found.is_conclusive());
        let (rules, cause, found) = [(plain, Fault::Interleaving), (fresh, Fault::Spurious)]
            .into_iter()
            .find_map(|(rules, cause)| Some((rules, cause, find(rules)?)))
            .unwrap_or((everything, Fault::Ordering, first));
        if !found.is_conclusive() {
            return Self::new(&found, cause);
        }
        let simplest = (0..=2)
            .find_map(|bound| find(Rules { max_preemptions: Some(bound), ..rules }))
            .unwrap_or(found);
        Self::new(&simplest, cause)
    }

    /// `cause` is the liberty that the schedule needed, which explains a failed assertion.
    fn new(ending: &Ending, cause: Fault) -> Self {
        let fault = match ending.stop {
            Stop::Panic(_) if cause == Fault::Interleaving && !ending.threads_overlap() => {
                Fault::Sequential
            }
            Stop::Panic(_) => cause,
            Stop::Deadlock => Fault::Deadlock,
            Stop::EndlessSpin(_) => Fault::EndlessSpin,
            Stop::Blocked { .. } => Fault::Blocked,
            Stop::GaveUp(_) => Fault::Inconclusive,
        };
        Self { fault, story: story::tell(ending, fault) }
    }
}
