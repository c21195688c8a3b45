use std::collections::BTreeSet;

use bloom_filter::Params;
use fastrand::Rng;
use subject::{DecayingFilter, choose, median_life, survival};
use testkit::{check, keys, run_program};

#[check]
fn every_bit_has_the_same_chance() {
    let mut rng = Rng::with_seed(30);
    for (share, each_half) in [
        (0.0, 0..=0),
        (0.002, 10..=80),
        (0.01, 130..=270),
        (0.5, 9_640..=10_360),
        (1.0, 20_000..=20_000),
    ] {
        let chosen = BTreeSet::from_iter(choose(40_000, share, &mut rng));
        assert!(chosen.last() < Some(&40_000), "Bit {:?} of 40,000 was chosen.", chosen.last());
        for half in [0..20_000, 20_000..40_000] {
            let count = chosen.range(half.clone()).count();
            assert!(
                each_half.contains(&count),
                "At a share of {share}, {count} different bits in {half:?} were chosen, not {each_half:?}."
            );
        }
    }
    let ticks = (0..2_000).filter(|_| !choose(10, 0.01, &mut rng).is_empty()).count();
    assert!(
        (120..=270).contains(&ticks),
        "A filter of 10 bits lost one in {ticks} of 2,000 ticks, not about 190."
    );
    let counts: BTreeSet<_> = (0..200).map(|_| choose(100, 0.5, &mut rng).len()).collect();
    assert!(
        counts.len() >= 10,
        "200 ticks each chose {counts:?} of 100 bits. Independent choices would vary far more."
    );
}

#[check]
fn the_arithmetic_counts_every_bit_of_a_key() {
    for (name, found, expected) in [
        ("survival(0.01, 7, 0)", survival(0.01, 7, 0), 1.0),
        ("survival(0.01, 7, 1)", survival(0.01, 7, 1), 0.9321),
        ("survival(0.2, 3, 2)", survival(0.2, 3, 2), 0.2621),
        ("median_life(0.01, 7)", median_life(0.01, 7), 9.8525),
        ("median_life(0.5, 1)", median_life(0.5, 1), 1.0),
    ] {
        assert!((found - expected).abs() < 1e-4, "{name} is {expected}, not {found}.");
    }
}

#[check]
fn half_the_keys_are_gone_in_ten_ticks() {
    let (filter, keys) =
        (DecayingFilter::new(Params::new(47_930, 7, 30).unwrap()), keys("key-", 5_000));
    keys.iter().for_each(|key| filter.insert(key));
    let mut rng = Rng::with_seed(30);
    (0..10).for_each(|_| filter.tick(0.01, &mut rng));
    let left = keys.iter().filter(|key| filter.contains(key)).count();
    assert!(
        (2_220..=2_730).contains(&left),
        "{left} of 5,000 keys are left, not about 2,474. Does `choose` treat each bit independently?"
    );
}

#[check]
fn a_tick_never_sets_a_bit() {
    let filter = DecayingFilter::new(Params::new(100, 1, 30).unwrap());
    filter.clear(0..100);
    assert!(!filter.contains(b"stranger"), "Clearing an empty filter made it say yes.");
}

#[check]
fn the_program_shows_the_life_of_a_key() {
    let output = run_program(crate::PROGRAM, &["-n=1000"], b"");
    assert!(
        output.stdout.contains("9.9 ticks") && output.stdout.contains("93.21%"),
        "Got {output:?}."
    );
}
