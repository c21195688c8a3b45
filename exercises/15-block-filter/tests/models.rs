use bloom_filter::Params;
use modelled::BlockFilter;
use testkit::{assert_all_present, check, crowd_around, keys, one_by_one, quoted};

use crate::checks::bits_of;

fn one_line(hashes: u32) -> Params {
    Params::new(512, hashes, 0).unwrap()
}

/// Keys that have other bits of the word in which "apple" has its own.
fn neighbours_of_apple() -> Vec<Vec<u8>> {
    let bit_of = |key: &[u8]| *bits_of(one_line(1), key).first().expect("an insert sets a bit");
    let crowd = crowd_around(b"apple", &bit_of);
    assert!(!crowd.is_empty(), "Keys should spread over a line's bits.");
    crowd
}

/// Two keys with two bits each, all in one word, of which they share one.
fn overlapping_pair() -> Option<[Vec<u8>; 2]> {
    let mut earlier: Vec<(Vec<u8>, [u64; 2])> = Vec::new();
    for key in keys("k", 2_000) {
        if let [low, high] = bits_of(one_line(2), &key)[..]
            && low / 64 == high / 64
        {
            let shares_one = |bits: &[u64; 2]| bits.contains(&low) != bits.contains(&high);
            if let Some((other, _)) = earlier.iter().find(|(_, bits)| shares_one(bits)) {
                return Some([key, other.clone()]);
            }
            earlier.push((key, [low, high]));
        }
    }
    None
}

fn insert_together(hashes: u32, [first, second]: [&[u8]; 2], label: &str) {
    model::check(|| {
        let filter = BlockFilter::new(one_line(hashes));
        let insert_and_look = |key: &[u8]| {
            filter.insert(key);
            assert!(filter.contains(key), "{} was inserted but is reported absent.", quoted(key));
        };
        model::race(
            ("insert, contains", || insert_and_look(first)),
            (label, || insert_and_look(second)),
        );
        assert_all_present(&[first.into(), second.into()], |key| filter.contains(key));
    });
}

#[check]
fn two_inserts_into_one_line_both_survive() {
    let crowd = neighbours_of_apple();
    insert_together(1, [b"apple", &crowd[0]], "the same, in the same word");
    insert_together(2, [b"apple", b"apple"], "the same, with the same key");
    // There is none if the code gives each of a key's bits a word of its own.
    if let Some([first, second]) = overlapping_pair() {
        insert_together(2, [&first, &second], "the same, with one bit in common");
    }
    model::check(|| {
        let filter = BlockFilter::new(one_line(1));
        model::chase(
            (r#"insert("apple")"#, || filter.insert(b"apple")),
            one_by_one(&crowd, |key| filter.insert(key)),
        );
        assert!(
            filter.contains(b"apple"),
            "\"apple\" is absent: its insert gave up on a busy word."
        );
    });
}

#[check]
fn a_busy_line_holds_up_nobody() {
    let neighbour = &neighbours_of_apple()[0];
    model::check(|| {
        let filter = BlockFilter::new(one_line(1));
        let insert_and_look = |key: &[u8]| {
            filter.insert(key);
            filter.contains(key)
        };
        model::while_suspended(
            ("insert, contains", || insert_and_look(b"apple")),
            ("the same, in the same word", || insert_and_look(neighbour)),
        );
    });
}
