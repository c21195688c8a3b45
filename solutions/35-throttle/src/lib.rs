//! Allows each user one call a period, in fixed memory.

use std::time::{Duration, Instant};

use bloom_filter::{Params, mix};
use bloom_sizing::{Size, SizeError, params_for};
use bloom_window::{SlidingWindow, ZeroPeriod};

/// What a throttle promises.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Policy {
    /// The least time between two allowed calls of one user.
    pub period: Duration,
    /// The most users that are expected to call in one period.
    pub users: u64,
    /// Up to that many, the highest chance that a user who is due a call is refused.
    pub unfair_rate: f64,
    /// Keep it secret, and random, if users can choose their names.
    pub seed: u64,
}

/// Why a policy cannot be kept.
#[derive(Debug, Clone, Copy, PartialEq, thiserror::Error)]
pub enum PolicyError {
    /// There are no users, or the rate is not between 0 and 1.
    #[error(transparent)]
    Size(#[from] SizeError),
    /// The period is zero.
    #[error(transparent)]
    Period(#[from] ZeroPeriod),
}

/// A rate limit for any number of threads to share.
#[derive(Debug)]
pub struct Throttle {
    window: SlidingWindow,
}

impl Throttle {
    /// A throttle whose first period begins now.
    pub fn new(policy: Policy) -> Result<Self, PolicyError> {
        let start = Instant::now();
        Self::with_clock(policy, move || start.elapsed())
    }

    /// A throttle that gets the time since its first period began from `clock`.
    pub fn with_clock(
        policy: Policy,
        clock: impl Fn() -> Duration + Send + Sync + 'static,
    ) -> Result<Self, PolicyError> {
        let Policy { period, users, unfair_rate, seed } = policy;
        // Before halving, which would make a rate of 1.5 look valid.
        Size::for_rate(users, unfair_rate)?;
        // A caller meets two generations, and each may be wrong.
        let shape = params_for(users, unfair_rate / 2.0, seed)?;
        // A new seed each period, so that whoever was unlucky gets a new draw.
        let params_of = move |number| {
            Params::new(shape.bits(), shape.hashes(), mix(seed ^ mix(number)))
                .expect("only the seed differs")
        };
        Ok(Self { window: SlidingWindow::with_clock(params_of, period, clock)? })
    }

    /// Whether `user` may go ahead. Two allowed calls are always at least a period apart, even from
    /// different threads. A user is due again two periods after an allowed call, at the latest,
    /// however often they were refused meanwhile. Bad luck ends with the filter that caused it:
    /// later filters have other false positives.
    pub fn allow(&self, user: &[u8]) -> bool {
        !self.window.seen(user)
    }
}
