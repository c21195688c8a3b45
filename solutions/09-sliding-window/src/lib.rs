//! Remembers keys for a while, in two generations of Bloom filter.

use std::time::{Duration, Instant};
use std::{fmt, mem};

use bloom_filter::{BloomFilter, Params};
use parking_lot::RwLock;

/// A window was asked for whose period is no time at all.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error("a window's period must be longer than zero")]
pub struct ZeroPeriod;

/// Tells repeats from new keys, in constant memory. Time is cut into periods, and a key is
/// remembered for the rest of the period in which it was new and all of the next.
pub struct SlidingWindow {
    period: Duration,
    clock: Box<dyn Fn() -> Duration + Send + Sync>,
    params_of: Box<dyn Fn(u64) -> Params + Send + Sync>,
    generations: RwLock<Generations>,
}

struct Generations {
    /// The number of the period that `current` is for. It never goes down.
    period: u64,
    current: BloomFilter,
    previous: BloomFilter,
}

impl Generations {
    fn contains(&self, key: &[u8]) -> bool {
        self.current.contains(key) || self.previous.contains(key)
    }
}

impl SlidingWindow {
    /// A window whose first period begins now. `params` is for the keys of one period.
    pub fn new(params: Params, period: Duration) -> Result<Self, ZeroPeriod> {
        let start = Instant::now();
        Self::with_clock(move |_| params, period, move || start.elapsed())
    }

    /// A window that gets the time since period 0 began from `clock`, and the shape of each
    /// period's filter from `params_of`.
    pub fn with_clock(
        params_of: impl Fn(u64) -> Params + Send + Sync + 'static,
        period: Duration,
        clock: impl Fn() -> Duration + Send + Sync + 'static,
    ) -> Result<Self, ZeroPeriod> {
        if period.is_zero() {
            return Err(ZeroPeriod);
        }
        let [current, previous] = [0, 0].map(|period| BloomFilter::new(params_of(period)));
        let generations = RwLock::new(Generations { period: 0, current, previous });
        Ok(Self { period, clock: Box::new(clock), params_of: Box::new(params_of), generations })
    }

    /// Whether `key` is remembered. If it is not, it is from now on; if it is, its time is not
    /// extended. Of several threads that bring the same new key, exactly one gets `false`.
    ///
    /// Within a period, repeats never wait for each other. A new key may wait, and be waited for.
    pub fn seen(&self, key: &[u8]) -> bool {
        let now = self.period_now();
        {
            let generations = self.generations.read();
            if now <= generations.period && generations.contains(key) {
                return true;
            }
        }
        // Between the two locks another thread may have rotated, added this key, or both. So
        // nothing that was learnt above is used below.
        let mut generations = self.generations.write();
        self.rotate(&mut generations, now);
        let is_repeat = generations.contains(key);
        if !is_repeat {
            generations.current.insert(key);
        }
        is_repeat
    }

    /// Moves on to the period `now`, unless it has already begun.
    fn rotate(&self, generations: &mut Generations, now: u64) {
        // Zero too for a thread that read the clock before a rotation that it then waited for.
        let elapsed = now.saturating_sub(generations.period);
        if elapsed > 0 {
            let ended = mem::replace(&mut generations.current, self.empty_filter(now));
            // After an idle period `previous` is empty and stays so, and any shape will do.
            generations.previous = if elapsed == 1 { ended } else { self.empty_filter(now) };
            generations.period = now;
        }
    }

    /// The number of the period that the clock is in.
    fn period_now(&self) -> u64 {
        ((self.clock)().as_nanos() / self.period.as_nanos()) as u64
    }

    fn empty_filter(&self, period: u64) -> BloomFilter {
        BloomFilter::new((self.params_of)(period))
    }
}

impl fmt::Debug for SlidingWindow {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SlidingWindow").field("period", &self.period).finish_non_exhaustive()
    }
}
