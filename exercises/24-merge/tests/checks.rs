use bloom_atomic::AtomicFilter;
use bloom_filter::{BloomFilter, Params};
use subject::{MergeError, check_compatible, merge_into, union};
use testkit::{FilterCase, Rate, check, for_all_filters, keys};

fn filter_of(params: Params, keys: &[Vec<u8>]) -> BloomFilter {
    let mut filter = BloomFilter::new(params);
    keys.iter().for_each(|key| filter.insert(key));
    filter
}

/// Three replicas whose keys overlap, and the filter of all the keys.
fn replicas(case: &FilterCase) -> [BloomFilter; 4] {
    let (params, n) = (Params::new(case.bits, case.hashes, case.seed).unwrap(), case.keys.len());
    [0..n * 2 / 3, n / 3..n, n / 4..n / 2, 0..n].map(|part| filter_of(params, &case.keys[part]))
}

fn both(ours: &BloomFilter, theirs: &BloomFilter) -> BloomFilter {
    union(ours, theirs).expect("these filters have the same shape")
}

#[check]
fn the_union_is_the_filter_of_both_sets() {
    for_all_filters(&|case| {
        let [a, b, _, all] = replicas(&case);
        assert!(both(&a, &b) == all, "`union` differs from one filter that was given every key.");
        let live = AtomicFilter::from(a);
        merge_into(&live, &b).expect("these filters have the same shape");
        assert!(live.to_plain() == all, "`merge_into` differs from inserting the keys.");
    });
}

#[check]
fn order_grouping_and_repeats_do_not_matter() {
    for_all_filters(&|case| {
        let [a, b, c, _] = &replicas(&case);
        assert!(both(a, b) == both(b, a), "a ∪ b differs from b ∪ a.");
        assert!(
            both(&both(a, b), c) == both(a, &both(b, c)),
            "(a ∪ b) ∪ c differs from a ∪ (b ∪ c)."
        );
        assert!(both(a, a) == *a, "a ∪ a differs from a.");
    });
}

#[check]
fn a_merged_filter_turns_strangers_away() {
    let params = Params::new(9_586, 7, 24).unwrap();
    let live = AtomicFilter::from(filter_of(params, &keys("ours", 500)));
    merge_into(&live, &filter_of(params, &keys("theirs", 500))).unwrap();
    Rate::of_filter(9_586, 7, 1_000).assert_not_exceeded(10_000, |key| live.contains(key));
}

#[check]
fn another_shape_is_refused_and_changes_nothing() {
    let ours = filter_of(Params::new(1_000, 3, 1).unwrap(), &keys("ours", 20));
    for (bits, hashes, seed, expected) in [
        (2_000, 3, 1, MergeError::Bits(1_000, 2_000)),
        (999, 3, 1, MergeError::Bits(1_000, 999)),
        (1_000, 4, 1, MergeError::Hashes(3, 4)),
        (1_000, 3, 2, MergeError::Seed),
        (999, 4, 2, MergeError::Bits(1_000, 999)),
        (1_000, 2, 2, MergeError::Hashes(3, 2)),
    ] {
        let theirs = filter_of(Params::new(bits, hashes, seed).unwrap(), &keys("theirs", 20));
        let live = AtomicFilter::from(ours.clone());
        let shapes = format!("{:?} and {:?}", ours.params(), theirs.params());
        let refusal = check_compatible(ours.params(), theirs.params());
        assert_eq!(refusal, Err(expected), "`check_compatible` of {shapes}.");
        assert_eq!(union(&ours, &theirs).err(), Some(expected), "`union` of {shapes}.");
        assert_eq!(merge_into(&live, &theirs), Err(expected), "`merge_into` of {shapes}.");
        assert!(live.to_plain() == ours, "The merge was refused, but the live filter has changed.");
    }
}
