//! A property test that no Bloom filter has a false negative.

use bloom_filter::{BloomFilter, Params};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngAlgorithm, TestError, TestRng, TestRunner};

/// How many cases a filter must survive.
pub const CASES: u32 = 1_000;

/// Anything that claims never to forget a key.
pub trait Filter {
    /// Adds `key`.
    fn insert(&mut self, key: &[u8]);
    /// Whether `key` may have been added.
    fn contains(&self, key: &[u8]) -> bool;
}

impl Filter for BloomFilter {
    fn insert(&mut self, key: &[u8]) {
        BloomFilter::insert(self, key);
    }

    fn contains(&self, key: &[u8]) -> bool {
        BloomFilter::contains(self, key)
    }
}

/// A filter's shape, and the keys to insert, in order.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Case {
    /// The shape.
    pub params: Params,
    /// The keys.
    pub keys: Vec<Vec<u8>>,
}

/// Tries [`CASES`] cases, each on a new filter from `build`. Returns a case, shrunk, in which one of
/// the keys is absent after all have been inserted; or `None` if there is no such case.
///
/// The cases range over 1 to 2,000 bits, 1 to 16 hashes, every seed, and up to 20 keys, each of any
/// 0 to 40 bytes.
pub fn find_false_negative(build: &dyn Fn(Params) -> Box<dyn Filter>) -> Option<Case> {
    let outcome = runner().run(&cases(), |Case { params, keys }| {
        let mut filter = build(params);
        keys.iter().for_each(|key| filter.insert(key));
        // Only now, since a later insert may be what loses an earlier key.
        prop_assert!(keys.iter().all(|key| filter.contains(key)));
        Ok(())
    });
    match outcome {
        Ok(()) => None,
        Err(TestError::Fail(_, case)) => Some(case),
        Err(TestError::Abort(reason)) => unreachable!("no case is ever rejected: {reason}"),
    }
}

fn cases() -> impl Strategy<Value = Case> {
    let keys = vec(vec(any::<u8>(), 0..=40), 0..=20);
    (1..=2_000u64, 1..=16u32, any::<u64>(), keys).prop_map(|(bits, hashes, seed, keys)| Case {
        params: Params::new(bits, hashes, seed).expect("the ranges are valid"),
        keys,
    })
}

/// Runs [`CASES`] cases, and the same ones every time.
pub fn runner() -> TestRunner {
    let config = Config {
        cases: CASES,
        max_shrink_iters: 10_000,
        failure_persistence: None,
        ..Config::default()
    };
    TestRunner::new_with_rng(config, TestRng::deterministic_rng(RngAlgorithm::XorShift))
}
