//! Prepares the work, and starts the threads.

use std::hint::black_box;
use std::num::NonZeroUsize;
use std::sync::{Barrier, LazyLock};
use std::thread;
use std::time::{Duration, Instant};

use bloom_sizing::SizeError;

use crate::{Figures, Operation, Target, Variant, run_through, summarise, time_each};

/// The real clock.
pub fn clock() -> Duration {
    static ORIGIN: LazyLock<Instant> = LazyLock::new(Instant::now);
    ORIGIN.elapsed()
}

/// What one reading of the clock costs. Each latency includes about this much.
pub fn clock_cost() -> Duration {
    const READINGS: u32 = 1_000;
    let batch = |_| {
        let start = clock();
        (1..READINGS).for_each(|_| _ = black_box(clock()));
        (clock() - start) / READINGS
    };
    // The quickest batch is the one that nothing interrupted.
    (0..20).map(batch).min().unwrap_or_default()
}

/// The same work for every filter, made before any clock starts.
#[derive(Debug)]
pub struct Workload {
    keys: u64,
    operations: Vec<Operation>,
}

impl Workload {
    /// `count` operations on keys drawn at random from `keys`, `percent_writes` of them inserts.
    ///
    /// # Panics
    ///
    /// If `keys` is zero.
    pub fn new(keys: u64, count: NonZeroUsize, percent_writes: u8) -> Self {
        let mut rng = fastrand::Rng::with_seed(33);
        let operation = |_| {
            let key = rng.u64(..keys).to_le_bytes();
            if rng.u8(..100) < percent_writes {
                Operation::Insert(key)
            } else {
                Operation::Contains(key)
            }
        };
        Self { keys, operations: (0..count.get()).map(operation).collect() }
    }

    /// Shares the work among `threads` threads twice: for throughput, and for latency.
    pub fn measure(&self, variant: Variant, threads: NonZeroUsize) -> Result<Figures, SizeError> {
        let spans =
            self.pass(variant, threads, |target, share| run_through(target, share, clock))?;
        let latencies =
            self.pass(variant, threads, |target, share| time_each(target, share, clock))?;
        Ok(summarise(&spans, &latencies))
    }

    fn pass<T: Send>(
        &self,
        variant: Variant,
        threads: NonZeroUsize,
        work: fn(&dyn Target, &[Operation]) -> T,
    ) -> Result<Vec<T>, SizeError> {
        // Half full, so that lookups both hit and miss, and no page is touched for the first time.
        let target = &*variant.build(self.keys)?;
        for key in (0..self.keys).step_by(2) {
            target.apply(Operation::Insert(key.to_le_bytes()));
        }

        let cut = |thread: usize| thread * self.operations.len() / threads;
        let shares =
            (0..threads.get()).map(|thread| &self.operations[cut(thread)..cut(thread + 1)]);
        let start = &Barrier::new(shares.len());
        Ok(thread::scope(|scope| {
            let spawn = |share| {
                scope.spawn(move || {
                    start.wait();
                    work(target, share)
                })
            };
            let workers: Vec<_> = shares.map(spawn).collect();
            workers
                .into_iter()
                .map(|worker| {
                    worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
                })
                .collect()
        }))
    }
}
