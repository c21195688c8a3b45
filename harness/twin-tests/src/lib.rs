//! A crate whose twin is rooted at one module, because a Prometheus gauge needs the real atomics.

pub mod shared;

use std::sync::atomic::AtomicU64;

use prometheus_client::metrics::gauge::Gauge;

/// The counter's total, as a metric.
pub fn gauge(counter: &shared::Striped) -> Gauge<f64, AtomicU64> {
    let gauge = Gauge::default();
    gauge.set(counter.total() as f64);
    gauge
}
