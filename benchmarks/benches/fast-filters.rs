//! Task 37 against task 15, at 100 MB: one key at a time, and in batches.

use std::hint::black_box;

use benchmarks::{Comparison, fill_half, summarise};
use bloom_block::BlockFilter;
use bloom_filter::Params;

/// So many that their lines do not stay in the cache from one run to the next.
const KEYS: u64 = 2_000_000;
const BITS: u64 = 800_000_000;

fn keys() -> impl Iterator<Item = [u8; 8]> {
    (0..KEYS).map(u64::to_le_bytes)
}

/// A macro, since the learner's filter and the reference are different types.
macro_rules! time {
    ($inserts:ident, $lookups:ident, $name:literal, $fast:ident) => {
        let params = Params::new(BITS, 5, 37).unwrap();
        let filter = $fast::FastFilter::new($fast::Width::One, params).unwrap();
        fill_half(filter.lines().iter().flat_map(|line| &line.0));
        let (hashes, batched) = (|| keys().map(|key| filter.hash(&key)), concat!($name, ", batch"));
        $inserts.time($name, || (), |()| keys().for_each(|key| filter.insert(&key)));
        $inserts.time(batched, || (), |()| filter.insert_hashes(hashes()));
        $lookups.time(
            $name,
            || (),
            |()| _ = black_box(keys().filter(|key| filter.contains(key)).count()),
        );
        $lookups.time(
            batched,
            || (),
            |()| filter.contains_hashes(hashes(), |run| _ = black_box(run)),
        );
    };
}

fn main() {
    let [mut inserts, mut lookups] =
        ["insert", "hit"].map(|job| Comparison::new(job, KEYS as usize));
    let block = BlockFilter::new(Params::new(BITS, 7, 37).unwrap());
    fill_half(block.lines().iter().flat_map(|line| &line.0));
    inserts.time("block (task 15)", || (), |()| keys().for_each(|key| block.insert(&key)));
    let hits = || keys().filter(|key| block.contains(key)).count();
    lookups.time("block (task 15)", || (), |()| _ = black_box(hits()));
    time!(inserts, lookups, "reference", bloom_fast);
    #[cfg(feature = "yours-fast-filters")]
    time!(inserts, lookups, "yours", task_37);
    summarise(&[inserts, lookups]);
}
