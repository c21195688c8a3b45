//! When to read the clock, and what to make of the readings.

use std::hint::black_box;
use std::time::Duration;

use hdrhistogram::Histogram;
use serde::Serialize;

use crate::{Operation, Target};

/// The time since some moment that all threads agree on.
pub trait Clock: Fn() -> Duration {}

impl<F: Fn() -> Duration> Clock for F {}

/// How many operations took each number of nanoseconds.
pub type Latencies = Histogram<u64>;

/// One thread's pass through its operations.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Span {
    /// The clock before the first.
    pub start: Duration,
    /// The clock after the last.
    pub end: Duration,
    /// How many there were.
    pub operations: u64,
    /// The sum of the waits that they reported.
    pub waited: Duration,
    /// How often they allocated.
    pub allocations: u64,
}

/// The result for one filter at one number of threads.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
pub struct Figures {
    /// Of all threads together, from the first start to the last end.
    pub operations_per_second: f64,
    /// The mean latency of all operations.
    pub mean_ns: f64,
    /// The latency that 99% of all operations stay within.
    pub p99_ns: u64,
    /// The mean number of allocations in an operation.
    pub allocations_per_operation: f64,
    /// The share of the threads' time, from 0 to 1, that went on waiting for locks.
    pub waiting_share: f64,
}

/// Takes a lock, and says how long that meant waiting. A lock that is free costs no reading of the
/// clock, and counts as no wait.
#[inline]
pub fn timed_lock<Guard>(
    clock: impl Clock,
    try_lock: impl FnOnce() -> Option<Guard>,
    lock: impl FnOnce() -> Guard,
) -> (Guard, Duration) {
    todo!()
}

/// Applies the operations in order, as fast as it can: it reads the clock only twice.
pub fn run_through(target: &dyn Target, operations: &[Operation], clock: impl Clock) -> Span {
    todo!()
}

/// Applies the operations in order, and records how long each took, to three significant figures.
/// It reads the clock before and after each one, so that the recording is not timed.
pub fn time_each(target: &dyn Target, operations: &[Operation], clock: impl Clock) -> Latencies {
    todo!()
}

/// Combines the threads' results. There is at least one of each.
pub fn summarise(spans: &[Span], latencies: &[Latencies]) -> Figures {
    todo!()
}
