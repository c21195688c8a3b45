use std::sync::atomic::Ordering::Relaxed;

use bloom_filter::Params;
use modelled::BlockFilter;
use testkit::{assert_all_present, check, keys, quoted};

fn one_line() -> Params {
    Params::new(512, 1, 0).unwrap()
}

/// Two keys that have different bits of one word.
fn neighbours() -> [Vec<u8>; 2] {
    let candidates = keys("k", 100);
    let share_a_word = |other: &&Vec<u8>| {
        let filter = subject::BlockFilter::new(one_line());
        [&candidates[0], other].into_iter().for_each(|key| filter.insert(key));
        filter.lines()[0].0.iter().any(|word| word.load(Relaxed).count_ones() == 2)
    };
    let other =
        candidates.iter().find(share_a_word).expect("keys should spread over a line's bits");
    [candidates[0].clone(), other.clone()]
}

#[check]
fn two_inserts_into_one_line_both_survive() {
    let members = neighbours();
    model::check(|| {
        let filter = BlockFilter::new(one_line());
        let insert_and_look = |key: &[u8]| {
            filter.insert(key);
            assert!(filter.contains(key), "{} was inserted but is reported absent.", quoted(key));
        };
        model::race(
            ("insert, contains", || insert_and_look(&members[0])),
            ("the same, in the same word", || insert_and_look(&members[1])),
        );
        assert_all_present(&members, |key| filter.contains(key));
    });
}

#[check]
fn a_busy_line_holds_up_nobody() {
    model::check(|| {
        let filter = BlockFilter::new(one_line());
        let insert_and_look = |key: &[u8]| {
            filter.insert(key);
            filter.contains(key)
        };
        model::while_suspended(
            ("insert, contains", || insert_and_look(b"apple")),
            ("the same, in the same line", || insert_and_look(b"pear")),
        );
    });
}
