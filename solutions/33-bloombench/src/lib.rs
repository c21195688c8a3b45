//! Measures concurrent Bloom filters: throughput, latency, allocations and time spent waiting.
//!
//! Linking this crate installs a global allocator that counts.

#[cfg(feature = "cli")]
pub mod cli;
mod driver;
mod measure;
mod variants;

pub use driver::{Workload, clock, clock_cost};
pub use measure::{Clock, Figures, Latencies, Span, run_through, summarise, time_each, timed_lock};
pub use variants::{Operation, Outcome, Target, Variant};
