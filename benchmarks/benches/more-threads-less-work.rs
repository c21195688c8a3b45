//! Bug 7: two consumers, on partitions that are neighbours and on partitions that are far apart.

use std::array;
use std::hint::black_box;

use benchmarks::{Comparison, summarise};
use bloom_filter::{BloomFilter, Params};
use parking_lot::Mutex;
use testkit::on_threads;

const EVENTS: usize = 500_000;

/// The layout in the report. It is aligned so that every run shares the same lines.
#[repr(align(64))]
struct AsReported([Mutex<BloomFilter>; 16]);

impl AsReported {
    fn admit(&self, partition: usize, event: &[u8]) -> bool {
        let mut seen = self.0[partition].lock();
        let is_new = !seen.contains(event);
        if is_new {
            seen.insert(event);
        }
        is_new
    }
}

fn consume<T: Sync>(partitions: [usize; 2], admit: fn(&T, usize, &[u8]) -> bool) -> impl Fn(&T) {
    move |ingester| {
        on_threads(2, &|thread| {
            for event in 0..EVENTS {
                black_box(admit(ingester, partitions[thread], &(event % 1_000).to_le_bytes()));
            }
        });
    }
}

fn main() {
    let params = Params::new(9_586, 7, 7).unwrap();
    summarise(&[[0, 1], [0, 8]].map(|pair| {
        let mut comparison = Comparison::new(format!("partitions {pair:?}"), EVENTS);
        let reported = || AsReported(array::from_fn(|_| Mutex::new(BloomFilter::new(params))));
        comparison.time("as reported", reported, consume(pair, AsReported::admit));
        {
            use bug_07_fixed::Ingester;
            comparison.time("reference", || Ingester::new(params), consume(pair, Ingester::admit));
        }
        #[cfg(feature = "yours-more-threads-less-work")]
        {
            use bug_07::Ingester;
            comparison.time("yours", || Ingester::new(params), consume(pair, Ingester::admit));
        }
        comparison
    }));
}
