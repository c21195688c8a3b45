//! `/stats`, `/metrics` and `/health`.

use std::io;
use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use bloom_service::metrics::{self, Metric};
use bloom_toolkit::Filter;
use parking_lot::Mutex;
use web::{Response, StatusCode, content, text};

use crate::Settings;

pub struct Monitor {
    settings: Settings,
    checked: AtomicU64,
    added: AtomicU64,
    refused: AtomicU64,
    failed_snapshots: AtomicU64,
    /// Why the last append failed. Only another clears it: a snapshot may have had nothing to write.
    log_trouble: Mutex<Option<String>>,
    /// Why the last snapshot failed. An append may fit where a snapshot does not.
    snapshot_trouble: Mutex<Option<String>>,
}

impl Monitor {
    pub fn new(settings: Settings) -> Self {
        let [checked, added, refused, failed_snapshots] = [0; 4].map(AtomicU64::new);
        let [log_trouble, snapshot_trouble] = [None, None].map(Mutex::new);
        Self { settings, checked, added, refused, failed_snapshots, log_trouble, snapshot_trouble }
    }

    pub fn count_checks(&self, keys: usize) {
        self.checked.fetch_add(keys as u64, Relaxed);
    }

    pub fn count_add(&self, keys: usize, outcome: &Result<usize, Arc<io::Error>>) {
        if outcome.is_ok() { &self.added } else { &self.refused }.fetch_add(keys as u64, Relaxed);
        // An add with nothing new may not have tried the disk.
        if !matches!(outcome, Ok(0)) {
            *self.log_trouble.lock() =
                outcome.as_ref().err().map(|error| format!("the last add failed: {error}\n"));
        }
    }

    pub fn count_snapshot(&self, outcome: &io::Result<()>) {
        self.failed_snapshots.fetch_add(outcome.is_err().into(), Relaxed);
        *self.snapshot_trouble.lock() =
            outcome.as_ref().err().map(|error| format!("the last snapshot failed: {error}\n"));
    }

    /// Cheap enough to poll, whatever the filter's size.
    pub fn health(&self, filter: &Filter) -> Response {
        let rate = measured_rate(filter, 10_000);
        let troubles = [&self.log_trouble, &self.snapshot_trouble];
        let complaint = match troubles.into_iter().find_map(|it| it.lock().clone()) {
            Some(trouble) => trouble,
            None if rate > (10.0 * self.settings.rate).max(0.005) => {
                format!("overfull: {:.1}% of strangers are reported present\n", 100.0 * rate)
            }
            None => return text(StatusCode::OK, "ok\n"),
        };
        text(StatusCode::SERVICE_UNAVAILABLE, complaint)
    }

    pub fn statistics(&self, filter: &Filter) -> Response {
        let figures = self.figures(filter).into_iter().map(|Metric { name, value, .. }| {
            let value = if value.fract() == 0.0 { (value as u64).into() } else { value.into() };
            (name.trim_start_matches("bloom_").to_owned(), value)
        });
        content("application/json", format!("{:#}\n", serde_json::Value::Object(figures.collect())))
    }

    pub fn metrics(&self, filter: &Filter) -> Response {
        content(metrics::MEDIA_TYPE, metrics::render(self.figures(filter)))
    }

    fn figures(&self, filter: &Filter) -> Vec<Metric> {
        let Settings { capacity, rate } = self.settings;
        // At capacity, 400 hits: within 10% of the truth.
        let current_rate = measured_rate(filter, (400.0 / rate).min(4e6) as u64);
        let count = |counter: &AtomicU64| counter.load(Relaxed) as f64;
        let figures = [
            ("bloom_capacity_keys", "Keys that it was sized for.", capacity as f64),
            ("bloom_target_fp_ratio", "False-positive rate at capacity.", rate),
            ("bloom_size_bytes", "Memory of the bits.", filter.size_in_bytes() as f64),
            ("bloom_fill_ratio", "Share of the bits that are set.", filter.fill_ratio()),
            (
                "bloom_estimated_keys",
                "Distinct keys, from the fill.",
                filter.estimated_keys().round(),
            ),
            ("bloom_current_fp_ratio", "False-positive rate, by trial.", current_rate),
            ("bloom_checked_keys_total", "Keys looked up.", count(&self.checked)),
            ("bloom_added_keys_total", "Keys acknowledged, repeats included.", count(&self.added)),
            ("bloom_refused_keys_total", "Keys that the log could not take.", count(&self.refused)),
            ("bloom_failed_snapshots_total", "Snapshots not saved.", count(&self.failed_snapshots)),
        ];
        figures.map(|(name, help, value)| Metric { name, help, value }).into()
    }
}

/// By trial, since fillᵏ understates the rate of a filter whose keys' bits share words.
fn measured_rate(filter: &Filter, trials: u64) -> f64 {
    // No client knows the seed, so none has added these.
    let stranger = |number| u128::from(filter.params().seed()) << 64 | u128::from(number);
    let mut hits = 0;
    filter.contains_each((0..trials).map(stranger), |is_hit| hits += u64::from(is_hit));
    hits as f64 / trials as f64
}
