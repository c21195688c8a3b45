//! Property checks that try the same cases on every run.

use std::fmt;

use proptest::collection::vec;
use proptest::prelude::{Strategy, any};
use proptest::test_runner::{Config, RngAlgorithm, TestError, TestRng, TestRunner};

use crate::quoted;

const CASES: u32 = 64;

/// Asserts that `property` panics for no value, and shrinks one for which it does.
#[track_caller]
pub fn for_all<S: Strategy>(values: S, property: impl Fn(S::Value)) {
    // Every field that steers the cases is set, so that `PROPTEST_*` cannot change a verdict.
    let config = Config {
        cases: CASES,
        max_shrink_iters: 2_000,
        failure_persistence: None,
        ..Config::default()
    };
    let mut runner =
        TestRunner::new_with_rng(config, TestRng::deterministic_rng(RngAlgorithm::XorShift));
    let result = runner.run(&values, |value| {
        property(value);
        Ok(())
    });
    match result {
        Ok(()) => {}
        Err(TestError::Fail(reason, value)) => {
            panic!("{reason}\nThe smallest such case found: {value:?}")
        }
        Err(TestError::Abort(reason)) => panic!("The property could not be tested: {reason}"),
    }
}

/// A filter's shape, and keys to put in it.
pub struct FilterCase {
    /// From 1 up, and rarely a multiple of 64.
    pub bits: u64,
    /// From 1 to 12.
    pub hashes: u32,
    /// Any seed.
    pub seed: u64,
    /// Any bytes, the empty key and repeats included.
    pub keys: Vec<Vec<u8>>,
}

impl fmt::Debug for FilterCase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { bits, hashes, seed, keys } = self;
        let keys: Vec<_> = keys.iter().map(|key| quoted(key)).collect();
        write!(f, "{bits} bits, {hashes} hashes, seed {seed}, keys [{}]", keys.join(", "))
    }
}

/// [`for_all`] small filters. Not generic, so it adds nothing to a learner's wait for the compiler.
#[track_caller]
pub fn for_all_filters(property: &dyn Fn(FilterCase)) {
    let parts = (1..2_000u64, 1..=12u32, any::<u64>(), vec(vec(any::<u8>(), 0..24), 0..24));
    for_all(
        parts.prop_map(|(bits, hashes, seed, keys)| FilterCase { bits, hashes, seed, keys }),
        property,
    );
}
