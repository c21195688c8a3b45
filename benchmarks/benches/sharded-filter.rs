//! Task 8 against task 6, on a write-heavy load.

use std::hint::black_box;
use std::thread;

use benchmarks::{Comparison, summarise};
use bloom_locked::LockedFilter;
use testkit::on_threads;

const KEYS: usize = 320_000;
const RATE: f64 = 0.01;

/// Nine inserts to each lookup, with the keys shared out among the threads.
fn crawl<F: Sync>(
    keys: &[Vec<u8>],
    threads: usize,
    insert: fn(&F, &[u8]),
    contains: fn(&F, &[u8]) -> bool,
) -> impl Fn(&F) {
    move |filter| {
        on_threads(threads, &|thread| {
            for ten in keys[thread * (KEYS / threads)..][..KEYS / threads].chunks(10) {
                black_box(contains(filter, &ten[0]));
                ten[1..].iter().for_each(|key| insert(filter, key));
            }
        });
    }
}

fn main() {
    let keys = testkit::keys("https://example.com/page/", KEYS);
    let comparisons = [1, 2, 16].map(|threads| {
        let mut comparison = Comparison::new(format!("threads: {threads}"), KEYS);
        let one_lock =
            || LockedFilter::new(fastbloom::BloomFilter::with_false_pos(RATE).expected_items(KEYS));
        comparison.time(
            "one lock (task 6)",
            one_lock,
            crawl(&keys, threads, LockedFilter::insert, LockedFilter::contains),
        );
        {
            use bloom_sharded::ShardedFilter as Filter;
            let new = || Filter::new(KEYS as u64, RATE, 8).unwrap();
            comparison.time(
                "reference",
                new,
                crawl(&keys, threads, Filter::insert, Filter::contains),
            );
        }
        #[cfg(feature = "yours-sharded-filter")]
        {
            use task_08::ShardedFilter as Filter;
            let new = || Filter::new(KEYS as u64, RATE, 8).unwrap();
            comparison.time("yours", new, crawl(&keys, threads, Filter::insert, Filter::contains));
        }
        comparison
    });
    summarise(&comparisons);
    let cores = thread::available_parallelism().map_or(1, usize::from);
    println!(
        "\nThis machine has {cores} cores. Task 6 also hashes differently: one thread shows what that costs."
    );
}
