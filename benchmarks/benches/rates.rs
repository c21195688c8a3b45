//! The toolkit's measured false-positive rate at capacity, as a share of the rate that was asked for.
//!
//! `cargo bench -p benchmarks --features peers --bench rates -- [WORD LIST]`

use std::{env, fs};

use bloom_toolkit::{Filter, Key};

const RATES: [f64; 6] = [0.1, 0.01, 1e-3, 1e-4, 1e-5, 1e-6];

/// Prints one row. `key` makes the members from `0..capacity`, and strangers from the rest of `0..keys`.
fn measure<K: Key>(name: &str, capacity: u64, keys: u64, key: impl Fn(u64) -> K) {
    print!("| {name} | {capacity} |");
    for rate in RATES {
        // Enough for 400 false positives or more. Small filters differ by luck, so take many.
        let wanted = ((400.0 / rate) as u64).max(10_000_000);
        let filters = (1_000_000 / capacity).clamp(1, 1_000).max(wanted.div_ceil(keys - capacity));
        let strangers = capacity..capacity + wanted.div_ceil(filters);
        let layout = Filter::with_rate(capacity, rate).unwrap().layout();
        let hits: Vec<f64> = (0..filters)
            .map(|seed| {
                let filter =
                    Filter::builder(capacity, rate).layout(layout).seed(seed).build().unwrap();
                filter.insert_batch((0..capacity).map(&key));
                let mut hits = 0_u32;
                filter
                    .contains_each(strangers.clone().map(&key), |answer| hits += u32::from(answer));
                hits.into()
            })
            .collect();
        let total: f64 = hits.iter().sum();
        let scatter: f64 = hits.iter().map(|it| (it - total / filters as f64).powi(2)).sum();
        let expected = rate * (filters * (strangers.end - capacity)) as f64;
        print!(" {:.2} ± {:.2} |", total / expected, 2.0 * scatter.max(total).sqrt() / expected);
    }
    println!();
}

fn main() {
    println!("| Keys | n |{}", RATES.map(|rate| format!(" {rate:e} |")).concat());
    println!("|---|---|{}", "---|".repeat(RATES.len()));
    for capacity in [100, 10_000, 1_000_000, 100_000_000] {
        measure("integers", capacity, u64::MAX, |index| index);
    }
    if let Some(path) = env::args().skip(1).find(|argument| !argument.starts_with("--")) {
        let text = fs::read_to_string(&path).unwrap_or_else(|error| panic!("{path}: {error}"));
        let mut words: Vec<_> = text.lines().collect();
        words.sort_unstable();
        words.dedup();
        for capacity in [100, 10_000, 1_000_000].into_iter().filter(|&it| it < words.len() as u64) {
            measure("words", capacity, words.len() as u64, |index| words[index as usize]);
        }
    }
}
