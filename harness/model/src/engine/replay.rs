//! Notices code that behaves differently from one execution to the next.
//!
//! Loom reaches each new schedule by replaying a prefix of the last. If randomness or the clock
//! steers the code, the replay goes elsewhere and the search has holes, so it must not pass.

use super::Site;
use super::sleep::SleepSets;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Move {
    Resume(usize),
    Flip(bool),
    Touch { site: Site, shared_object: usize },
}

#[derive(Default)]
pub(super) struct Replay {
    /// The previous execution's moves, until this one departs from them.
    expected: Vec<Move>,
    made: Vec<Move>,
    pub strayed: bool,
    pub sleep_sets: SleepSets,
}

impl Replay {
    pub fn for_next_execution(self) -> Self {
        Self {
            expected: self.made,
            sleep_sets: self.sleep_sets.for_next_execution(),
            ..Self::default()
        }
    }

    pub fn moves(&self) -> usize {
        self.made.len()
    }

    pub fn record(&mut self, made: Move) {
        if let Some(&expected) = self.expected.get(self.made.len())
            && expected != made
        {
            match (expected, made) {
                (Move::Resume(_), _) | (_, Move::Resume(_)) => {
                    self.sleep_sets.took_another_thread()
                }
                (Move::Flip(_), Move::Flip(_)) => self.sleep_sets.took_another_answer(),
                _ => self.strayed = true,
            }
            self.expected.clear();
        }
        self.made.push(made);
    }
}
