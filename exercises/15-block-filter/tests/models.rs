use std::sync::atomic::Ordering::Relaxed;

use bloom_filter::Params;
use modelled::BlockFilter;
use testkit::{assert_all_present, check, crowd_around, quoted};

fn one_line(hashes: u32) -> Params {
    Params::new(512, hashes, 0).unwrap()
}

/// Keys that have other bits of the word in which "apple" has its own.
fn neighbours_of_apple() -> Vec<Vec<u8>> {
    crowd_around(b"apple", &|key| {
        let filter = subject::BlockFilter::new(one_line(1));
        filter.insert(key);
        let mut words = (0..).zip(&filter.lines()[0].0).map(|(at, word)| (at, word.load(Relaxed)));
        let (at, word) = words.find(|&(_, word)| word != 0).expect("an insert should set a bit");
        at * 64 + u64::from(word.trailing_zeros())
    })
}

fn insert_together(hashes: u32, other: &[u8], label: &str) {
    model::check(|| {
        let filter = BlockFilter::new(one_line(hashes));
        let insert_and_look = |key: &[u8]| {
            filter.insert(key);
            assert!(filter.contains(key), "{} was inserted but is reported absent.", quoted(key));
        };
        model::race(
            ("insert, contains", || insert_and_look(b"apple")),
            (label, || insert_and_look(other)),
        );
        assert_all_present(&[b"apple".into(), other.into()], |key| filter.contains(key));
    });
}

#[check]
fn two_inserts_into_one_line_both_survive() {
    let crowd = neighbours_of_apple();
    let neighbour = crowd.first().expect("keys should spread over a line's bits");
    insert_together(1, neighbour, "the same, in the same word");
    insert_together(2, b"apple", "the same, with the same key");
    model::check(|| {
        let (filter, mut crowd) = (BlockFilter::new(one_line(1)), crowd.iter());
        model::chase(
            (r#"insert("apple")"#, || filter.insert(b"apple")),
            ("inserts before each of A's steps", |_| {
                _ = crowd.next().map(|key| filter.insert(key))
            }),
        );
        assert!(
            filter.contains(b"apple"),
            "\"apple\" is absent: its insert gave up on a busy word."
        );
    });
}

#[check]
fn a_busy_line_holds_up_nobody() {
    model::check(|| {
        let filter = BlockFilter::new(one_line(1));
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
