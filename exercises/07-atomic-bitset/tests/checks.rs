use bloom_filter::{BloomFilter, Params};
use subject::AtomicFilter;
use testkit::{Rate, assert_all_present, check, for_all_filters, keys, on_threads};

#[check]
fn one_thread_sets_the_same_bits_as_task_3() {
    for_all_filters(&|case| {
        let params = Params::new(case.bits, case.hashes, case.seed).unwrap();
        let (filter, mut plain) = (AtomicFilter::new(params), BloomFilter::new(params));
        for key in case.keys.iter().chain(&case.keys) {
            filter.insert(key);
            plain.insert(key);
        }
        assert_all_present(&case.keys, |key| filter.contains(key));
        assert!(
            filter.to_plain() == plain,
            "With each key inserted twice, the words differ from task 3's."
        );
    });
}

#[check]
fn strangers_are_mostly_turned_away() {
    let filter = AtomicFilter::new(Params::new(9_586, 7, 7).unwrap());
    keys("k", 1_000).iter().for_each(|key| filter.insert(key));
    Rate::of_filter(9_586, 7, 1_000).assert_not_exceeded(10_000, |key| filter.contains(key));
}

#[check]
fn sixteen_threads_lose_no_key() {
    let members = keys("k", 16 * 250);
    let filter = AtomicFilter::new(Params::new(38_400, 7, 7).unwrap());
    on_threads(16, &|thread| {
        members[thread * 250..][..250].iter().for_each(|key| filter.insert(key))
    });
    assert_all_present(&members, |key| filter.contains(key));
}
