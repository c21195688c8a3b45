//! The hash of short keys, which leaves out a round of rapidhash.

use std::collections::HashSet;

use bloom_fast::{FastFilter, Width};
use bloom_filter::mix;
use testkit::Rate;

fn filter(seed: u64) -> FastFilter {
    FastFilter::new(Width::One, Width::One.params_for(1_000, 0.01, seed).unwrap()).unwrap()
}

#[test]
fn counters_meet_the_rate_under_every_seed() {
    for (seed, shift) in (0..30).map(mix).flat_map(|seed| [0, 20, 64].map(|shift| (seed, shift))) {
        let (filter, key) = (filter(seed), |number: u128| (number << shift).to_le_bytes());
        (0..1_000).for_each(|number| filter.insert(&key(number)));
        let hits = (1_000..21_000).filter(|&number| filter.contains(&key(number))).count();
        Rate::at_capacity(1_000, 0.01).assert_hits_at_most(hits, 20_000);
    }
}

#[test]
fn keys_that_differ_only_in_length_hash_apart() {
    let filter = filter(37);
    for byte in [0, b'a'] {
        let hashes: HashSet<_> = (0..40).map(|length| filter.hash(&vec![byte; length])).collect();
        assert_eq!(hashes.len(), 40);
    }
}

#[test]
fn the_hash_is_pinned_on_both_sides_of_each_boundary() {
    let hashes = [3, 4, 16, 17].map(|length| filter(37).hash(&b"abcdefghijklmnopq"[..length]));
    assert_eq!(
        hashes,
        [
            0xF71A_7D37_8722_D7C9,
            0x6B24_3EE1_D8AD_70C6,
            0x9A28_FD18_8E35_D991,
            0x5E24_E827_0A6C_715A
        ]
    );
}
