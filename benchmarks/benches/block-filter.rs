//! Task 15 against task 7, on filters of 100 MB.

use std::hint::black_box;

use benchmarks::{Comparison, fill_half, summarise};
use bloom_atomic::AtomicFilter;
use bloom_filter::Params;

/// So many that their lines do not stay in the cache from one run to the next.
const KEYS: u64 = 1_500_000;

fn time(
    [inserts, hits, misses]: &mut [Comparison; 3],
    name: &str,
    insert: impl Fn(&[u8]),
    contains: impl Fn(&[u8]) -> bool,
) {
    let keys_from = |first: u64| (first..first + KEYS).map(u64::to_le_bytes);
    let look_up = |first| _ = black_box(keys_from(first).filter(|key| contains(key)).count());
    inserts.time(name, || (), |()| keys_from(0).for_each(|key| insert(&key)));
    hits.time(name, || (), |()| look_up(0));
    misses.time(name, || (), |()| look_up(KEYS));
}

fn main() {
    let params = Params::new(800_000_000, 7, 15).unwrap();
    let mut comparisons = ["insert", "hit", "miss"].map(|job| Comparison::new(job, KEYS as usize));
    {
        let filter = AtomicFilter::new(params);
        fill_half(filter.words());
        time(
            &mut comparisons,
            "classic (task 7)",
            |key| filter.insert(key),
            |key| filter.contains(key),
        );
    }
    {
        let filter = bloom_block::BlockFilter::new(params);
        fill_half(filter.lines().iter().flat_map(|line| &line.0));
        time(&mut comparisons, "reference", |key| filter.insert(key), |key| filter.contains(key));
    }
    #[cfg(feature = "yours-block-filter")]
    {
        let filter = task_15::BlockFilter::new(params);
        fill_half(filter.lines().iter().flat_map(|line| &line.0));
        time(&mut comparisons, "yours", |key| filter.insert(key), |key| filter.contains(key));
    }
    summarise(&comparisons);
}
