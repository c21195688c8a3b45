use bloom_filter::Params;
use subject::{CountingFilter, SATURATED};
use testkit::{Rate, assert_all_present, check, for_all_filters, keys};

/// Two counters in one byte, and one hash.
pub fn one_byte() -> Params {
    Params::new(2, 1, 0).unwrap()
}

fn key_with(params: Params, counters: &[u64]) -> Vec<u8> {
    let is_it = |key: &Vec<u8>| params.positions(key).eq(counters.iter().copied());
    keys("k", 40).into_iter().find(is_it).unwrap()
}

/// The key of [`one_byte`]'s low counter, and that of its high one.
pub fn low_and_high() -> [Vec<u8>; 2] {
    [0, 1].map(|counter| key_with(one_byte(), &[counter]))
}

fn standard_filter() -> CountingFilter {
    let filter = CountingFilter::new(Params::new(9_586, 7, 11).unwrap());
    keys("k", 1_000).iter().for_each(|key| filter.insert(key));
    filter
}

#[check]
fn counters_match_a_plain_tally() {
    for_all_filters(&|case| {
        let params = Params::new(case.bits, case.hashes, case.seed).unwrap();
        let (filter, mut tally) = (CountingFilter::new(params), vec![0; case.bits as usize]);
        let (removed, kept) = case.keys.split_at(case.keys.len() / 2);
        for (keys, step) in [(&case.keys[..], 1), (removed, -1)] {
            for key in keys {
                if step > 0 {
                    filter.insert(key)
                } else {
                    filter.remove(key)
                }
                for position in params.positions(key) {
                    let count = &mut tally[position as usize];
                    *count += if *count < 15 { step } else { 0 };
                }
            }
        }
        for (position, expected) in (0..).zip(tally) {
            let count = i32::from(filter.counter(position));
            assert!(
                count == expected,
                "With the first half of the keys removed, counter {position} is {count}, not {expected}."
            );
        }
        assert_all_present(kept, |key| filter.contains(key));
    });
}

#[check]
fn survivors_stay_and_removed_keys_become_strangers() {
    let (filter, members) = (standard_filter(), keys("k", 1_000));
    let (removed, kept) = members.split_at(500);
    removed.iter().for_each(|key| filter.remove(key));
    assert_all_present(kept, |key| filter.contains(key));
    let lingering = removed.iter().filter(|key| filter.contains(key)).count();
    assert!(lingering <= 5, "{lingering} of 500 removed keys still get a yes; one or two might.");
}

#[check]
fn strangers_are_mostly_turned_away() {
    let filter = standard_filter();
    Rate::of_filter(9_586, 7, 1_000).assert_not_exceeded(10_000, |key| filter.contains(key));
}

#[check]
fn saturated_counters_never_decrement() {
    let both = low_and_high();
    for (position, key) in (0..).zip(&both) {
        let filter = CountingFilter::new(one_byte());
        filter.insert(&both[1 - position as usize]);
        let counters = || (filter.counter(position), filter.counter(1 - position));
        (0..20).for_each(|_| filter.insert(key));
        assert_eq!(
            counters(),
            (SATURATED, 1),
            "A counter after 20 inserts, and its neighbour after 1."
        );
        (0..19).for_each(|_| filter.remove(key));
        assert_eq!(counters(), (SATURATED, 1), "The same after 19 removes, with one key still in.");
    }

    // A key whose first counter is saturated has another, which goes on counting.
    let params = Params::new(2, 2, 0).unwrap();
    let [busy, key] = [[0, 0], [0, 1]].map(|counters| key_with(params, &counters));
    let filter = CountingFilter::new(params);
    (0..20).for_each(|_| filter.insert(&busy));
    let assert_second = |expected: u8, when: &str| {
        assert_eq!(
            (filter.counter(1), filter.contains(&key)),
            (expected, expected > 0),
            "A key's first counter is saturated. Its second, and `contains`, {when}."
        );
    };
    filter.insert(&key);
    assert_second(1, "after an insert");
    filter.remove(&key);
    assert_second(0, "after an insert and a remove");
}

#[check]
fn an_empty_counter_borrows_nothing() {
    let [low, high] = &low_and_high();
    for (member, stranger, expected) in [(high, low, (0, 1)), (low, high, (1, 0))] {
        let filter = CountingFilter::new(one_byte());
        filter.insert(member);
        filter.remove(stranger);
        assert_eq!(
            (filter.counter(0), filter.counter(1)),
            expected,
            "A remove that finds a counter at zero should leave it, and its neighbour, alone."
        );
    }
}
