//! The lines that have been printed: a chain of layers that grows.

use bloom_scalable::Plan;
use bloom_sizing::Size;
use rayon::prelude::*;

use crate::{Fingerprint, GrowthError, Layer};

/// How many lines one thread takes on at a time.
pub(crate) const LINES_PER_JOB: usize = 1024;

/// A set of lines that stays within its plan's rate, however many it is given.
#[derive(Debug)]
pub struct Seen {
    plan: Plan,
    /// Oldest first, and never empty. All but the last are full.
    layers: Vec<Layer>,
}

impl Seen {
    /// A set whose first layer has room for `capacity` lines.
    pub fn new(capacity: u64, rate: f64, seed: u64) -> Result<Self, GrowthError> {
        // Refuses a capacity of zero, and a rate that is not between 0 and 1.
        Size::for_rate(capacity, rate)?;
        let plan = Plan::new(capacity, rate, seed);
        Ok(Self { plan, layers: vec![Layer::new(plan.capacity_of(0), plan.rate_of(0))?] })
    }

    /// What the layers know `line` by.
    #[inline]
    pub fn fingerprint(&self, line: &[u8]) -> Fingerprint {
        Fingerprint::of(line, self.plan.seed)
    }

    /// Whether the line is new. From now on it is not. A layer is added, as the plan says, only when
    /// a new line finds the last one full.
    #[inline]
    pub fn admit(&mut self, line: Fingerprint) -> Result<bool, GrowthError> {
        if self.layers.iter().any(|layer| layer.contains(line)) {
            return Ok(false);
        }
        match self.layers.last_mut() {
            Some(newest) if !newest.is_full() => newest.insert(line),
            _ => self.grow()?.insert(line),
        }
        Ok(true)
    }

    /// [`admit`](Self::admit) for each line in order. Returns the new ones.
    pub(crate) fn admit_all<'a>(
        &mut self,
        lines: &[&'a [u8]],
    ) -> Result<Vec<(Fingerprint, &'a [u8])>, GrowthError> {
        let full = self.layers.len() - 1;
        // Full layers never change, so any number of threads can ask them, in any order.
        let screen = |lines: &[&'a [u8]]| {
            let mut lines: Vec<_> =
                lines.iter().map(|&line| (self.fingerprint(line), line)).collect();
            self.layers[..full].iter().for_each(|layer| layer.remove_known(&mut lines));
            lines
        };
        let mut lines = if self.newest().is_worth_threads(lines.len()) {
            lines.par_chunks(LINES_PER_JOB).map(screen).collect::<Vec<_>>().concat()
        } else {
            screen(lines)
        };

        let newest = &mut self.layers[full];
        if newest.room() >= lines.len() as u64 {
            newest.insert_unknown(&mut lines);
        } else {
            // It may fill up on the way. Repeats can keep it on the brink for ever, so they go first.
            newest.remove_known(&mut lines);
            for line in std::mem::take(&mut lines) {
                lines.extend(self.admit(line.0)?.then_some(line));
            }
        }
        Ok(lines)
    }

    /// How many new lines `admit` has probably taken for repeats, given a rate well below 1.
    pub fn expected_loss(&self) -> f64 {
        let (mut loss, mut older_rate) = (0.0, 0.0);
        for layer in &self.layers {
            // Each line met the older layers full, and this one as full as it then was.
            loss += layer.len() as f64 * (older_rate + layer.mean_rate());
            older_rate += layer.rate();
        }
        loss
    }

    /// The layers, oldest first.
    pub fn layers(&self) -> &[Layer] {
        &self.layers
    }

    pub(crate) fn newest(&self) -> &Layer {
        &self.layers[self.layers.len() - 1]
    }

    #[cold]
    fn grow(&mut self) -> Result<&mut Layer, GrowthError> {
        let index = self.layers.len() as u32;
        let layer = Layer::new(self.plan.capacity_of(index), self.plan.rate_of(index))?;
        Ok(self.layers.push_mut(layer))
    }
}
