//! The lines that have been printed: a chain of layers that grows.

use bloom_scalable::Plan;
use bloom_sizing::Size;

use crate::{Fingerprint, GrowthError, Layer};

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
        self.admit_past(0, line)
    }

    /// [`admit`](Self::admit), for a line that the first `cleared` layers are known to lack.
    #[inline]
    pub(crate) fn admit_past(
        &mut self,
        cleared: usize,
        line: Fingerprint,
    ) -> Result<bool, GrowthError> {
        if self.layers[cleared..].iter().any(|layer| layer.contains(line)) {
            return Ok(false);
        }
        match self.layers.last_mut() {
            Some(newest) if !newest.is_full() => newest.insert(line),
            _ => self.grow()?.insert(line),
        }
        Ok(true)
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

    #[cold]
    fn grow(&mut self) -> Result<&mut Layer, GrowthError> {
        let index = self.layers.len() as u32;
        let layer = Layer::new(self.plan.capacity_of(index), self.plan.rate_of(index))?;
        Ok(self.layers.push_mut(layer))
    }
}
