//! A first Bloom filter, from the `fastbloom` crate.

pub mod cli;

use fastbloom::BloomFilter;

/// How many keys the filter is sized for.
pub const CAPACITY: usize = 1_000;

/// The share of absent keys that may get a yes once it holds that many.
pub const TARGET_RATE: f64 = 0.01;

/// A filter sized for [`CAPACITY`] keys at [`TARGET_RATE`], with `keys` in it as strings.
pub fn filter_of(keys: &[String]) -> BloomFilter {
    let mut filter = BloomFilter::with_false_pos(TARGET_RATE).expected_items(CAPACITY);
    for key in keys {
        filter.insert(key);
    }
    filter
}

/// `all present`, or `missing: ` and the first of `keys` that `filter` does not contain.
pub fn roll_call(filter: &BloomFilter, keys: &[String]) -> String {
    match keys.iter().find(|key| !filter.contains(key)) {
        Some(key) => format!("missing: {key}"),
        None => "all present".to_owned(),
    }
}

/// `k0`, `k1`, and so on.
pub fn numbered_keys(count: usize) -> Vec<String> {
    (0..count).map(|index| format!("k{index}")).collect()
}
