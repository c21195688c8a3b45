//! Figures in the text format that Prometheus scrapes.

use std::fmt;

use prometheus_client::collector::Collector;
use prometheus_client::encoding::{DescriptorEncoder, text};
use prometheus_client::metrics::MetricType;
use prometheus_client::registry::Registry;

use crate::Status;

/// The `Content-Type` of what [`render`] returns.
pub const MEDIA_TYPE: &str = "text/plain; version=0.0.4; charset=utf-8";

/// One figure. It is a counter if its name ends in `_total`, and otherwise a gauge.
#[derive(Debug)]
pub struct Metric {
    /// Its whole name.
    pub name: &'static str,
    /// What it means.
    pub help: &'static str,
    /// Its value now.
    pub value: f64,
}

impl Status {
    /// This status as metrics. The observed rate is left out until there is one.
    pub fn metrics(&self) -> Vec<Metric> {
        let counts = self.counts;
        let known = [
            ("bloom_capacity_keys", "Keys that the filter's shape suits.", self.capacity().round()),
            ("bloom_fill_ratio", "Share of the bits that are set.", self.fill()),
            (
                "bloom_expected_fp_ratio",
                "False-positive rate, from the fill.",
                self.expected_rate(),
            ),
            ("bloom_hits_total", "Lookups answered maybe.", counts.hits as f64),
            ("bloom_misses_total", "Lookups answered no.", counts.misses as f64),
            ("bloom_confirmed_total", "Hits checked with the store.", counts.confirmed as f64),
            ("bloom_refuted_total", "Checked hits that were wrong.", counts.false_positives as f64),
            ("bloom_bypassed", "1 while the kill switch is on.", f64::from(self.is_bypassed)),
        ];
        let observed = counts
            .observed_fpr()
            .map(|rate| ("bloom_observed_fp_ratio", "False-positive rate since start-up.", rate));
        let all = known.into_iter().chain(observed);
        all.map(|(name, help, value)| Metric { name, help, value }).collect()
    }
}

/// The body of a response to `GET /metrics`.
pub fn render(metrics: Vec<Metric>) -> String {
    let mut registry = Registry::default();
    registry.register_collector(Box::new(Scrape(metrics)));
    let mut page = String::new();
    text::encode_registry(&mut page, &registry).expect("a String takes any text");
    page
}

#[derive(Debug)]
struct Scrape(Vec<Metric>);

impl Collector for Scrape {
    fn encode(&self, mut encoder: DescriptorEncoder) -> fmt::Result {
        for Metric { name, help, value } in &self.0 {
            let kind =
                if name.ends_with("_total") { MetricType::Counter } else { MetricType::Gauge };
            // `encode_counter` would write OpenMetrics, where the HELP line lacks the `_total`.
            // Readers of the classic format, promtool among them, take that for another metric.
            encoder.encode_descriptor(name, help, None, kind)?.encode_gauge(value)?;
        }
        Ok(())
    }
}
