//! Times rival versions of one job with criterion, and prints them as ratios.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use criterion::{Criterion, SamplingMode, Throughput};

const SAMPLES: usize = 20;

/// Versions of one job. The first is the baseline.
pub struct Comparison {
    criterion: Criterion,
    title: String,
    operations: u64,
    nanoseconds: Vec<(String, f64)>,
}

impl Comparison {
    /// Each run of the job does `operations` operations.
    pub fn new(title: impl Into<String>, operations: usize) -> Self {
        let criterion = Criterion::default()
            .sample_size(SAMPLES)
            .warm_up_time(Duration::from_millis(300))
            .measurement_time(Duration::from_secs(2));
        Self {
            criterion,
            title: title.into(),
            operations: operations as u64,
            nanoseconds: Vec::new(),
        }
    }

    /// Times `job` on a fresh value from `prepare`. Making and dropping the value are not timed.
    pub fn time<T>(&mut self, name: &str, prepare: impl Fn() -> T, job: impl Fn(&T)) {
        let timed_run = |_| {
            let subject = prepare();
            let start = Instant::now();
            job(&subject);
            start.elapsed()
        };
        let mut samples = Vec::new();
        let mut group = self.criterion.benchmark_group(&self.title);
        group.sampling_mode(SamplingMode::Flat).throughput(Throughput::Elements(self.operations));
        group.bench_function(name, |bencher| {
            bencher.iter_custom(|runs| {
                let elapsed: Duration = (0..runs).map(timed_run).sum();
                samples.push(elapsed.as_nanos() as f64 / (runs * self.operations) as f64);
                elapsed
            });
        });
        group.finish();

        // The earlier ones were the warm-up.
        let mut measured = samples.split_off(samples.len() - SAMPLES);
        measured.sort_by(f64::total_cmp);
        self.nanoseconds.push((name.to_owned(), measured[SAMPLES / 2]));
    }
}

/// Prints each version's median time for one operation, and its speed against the baseline.
pub fn summarise(comparisons: &[Comparison]) {
    for Comparison { title, nanoseconds, .. } in comparisons {
        println!("\n{title}");
        for (name, time) in nanoseconds {
            println!("  {name:24} {time:9.1} ns  {:6.2}x", nanoseconds[0].1 / time);
        }
    }
}

/// Sets half the bits, as filling a filter to capacity would, in a hundredth of the time.
pub fn fill_half<'a>(words: impl IntoIterator<Item = &'a AtomicU64>) {
    words
        .into_iter()
        .zip(1..)
        .for_each(|(word, index)| word.store(bloom_filter::mix(index), Relaxed));
}
