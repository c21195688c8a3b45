use bloom_filter::Params;
use subject::{CountingFilter, SATURATED};
use testkit::{Rate, assert_all_present, check, for_all_filters, keys};

/// Two counters in one byte, and one hash.
pub fn one_byte() -> Params {
    Params::new(2, 1, 0).unwrap()
}

/// The key of [`one_byte`]'s low counter, and that of its high one.
pub fn low_and_high() -> [Vec<u8>; 2] {
    [0, 1].map(|counter| {
        keys("k", 20).into_iter().find(|key| one_byte().positions(key).eq([counter])).unwrap()
    })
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
    for (position, key) in (0..).zip(low_and_high()) {
        let filter = CountingFilter::new(one_byte());
        let counters = || (filter.counter(position), filter.counter(1 - position));
        (0..20).for_each(|_| filter.insert(&key));
        assert_eq!(counters(), (SATURATED, 0), "A counter and its neighbour after 20 inserts.");
        (0..19).for_each(|_| filter.remove(&key));
        assert_eq!(counters(), (SATURATED, 0), "The same after 19 removes, with one key still in.");
    }
}

#[check]
fn an_empty_counter_borrows_nothing() {
    let (filter, [low, high]) = (CountingFilter::new(one_byte()), low_and_high());
    filter.insert(&high);
    filter.remove(&low);
    assert_eq!(
        (filter.counter(0), filter.counter(1)),
        (0, 1),
        "A remove that finds a counter at zero should leave it, and its neighbour, alone."
    );
}
