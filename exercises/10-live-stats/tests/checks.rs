use std::num::NonZeroU64;

use bloom_filter::{BloomFilter, Params};
use subject::{Counts, Stats};
use testkit::{check, keys, strangers};

fn counts([hits, misses, confirmed, false_positives]: [u64; 4]) -> Counts {
    Counts { hits, misses, confirmed, false_positives }
}

#[track_caller]
fn assert_near(name: &str, seen: Option<f64>, expected: f64, counts: Counts) {
    assert!(
        seen.is_some_and(|seen| (seen - expected).abs() < 1e-9),
        "For {counts:?},\n`{name}` should be {expected}, but is {seen:?}."
    );
}

#[check]
fn the_rate_is_a_share_of_the_non_members() {
    for (numbers, rate, share) in [
        ([1_000, 19_800, 10, 2], 0.01, 0.2),
        ([1_000, 19_800, 5, 1], 0.01, 0.2),
        ([500, 500, 5, 0], 0.0, 0.0),
        ([300, 0, 3, 1], 1.0, 1.0 / 3.0),
        // The estimate of the wrong hits need not be a whole number.
        ([10, 90, 3, 1], 1.0 / 28.0, 1.0 / 3.0),
        // A busy year's counts, whose product does not fit a `u64`.
        ([1_000_000_000_000, 19_800_000_000_000, 10_000_000_000, 2_000_000_000], 0.01, 0.2),
    ] {
        let counts = counts(numbers);
        assert_near("observed_fpr", counts.observed_fpr(), rate, counts);
        assert_near("share_of_hits_wrong", counts.share_of_hits_wrong(), share, counts);
    }
    let only_misses = counts([0, 50, 0, 0]);
    assert_near("observed_fpr", only_misses.observed_fpr(), 0.0, only_misses);
}

#[check]
fn without_data_there_is_no_estimate() {
    for counts in [[0; 4], [40, 900, 0, 0], [500, 0, 5, 0]].map(counts) {
        assert_eq!(counts.observed_fpr(), None, "{counts:?} says nothing about the rate.");
    }
    assert_eq!(counts([40, 900, 0, 0]).share_of_hits_wrong(), None, "No hit is confirmed.");
}

#[check]
fn one_hit_in_a_hundred_is_confirmed() {
    let (stats, mut asked) = (Stats::default(), Vec::new());
    for number in 0..1_000 {
        stats.record(false, || panic!("A \"no\" is always right: the truth need not be asked."));
        stats.record(true, || {
            asked.push(number);
            Some(asked.len() > 3)
        });
    }
    assert_eq!(asked.len(), 10, "Of 1,000 hits, the truth should be asked about 10.");
    assert!(
        asked.iter().any(|number| number % 100 != asked[0] % 100),
        "The truth was asked about hits {asked:?}.\n\
         A fixed place can fall in step with the traffic, which is why `is_in_sample` varies it."
    );
    assert_eq!(stats.counts(), counts([1_000, 1_000, 10, 3]), "Three of them were not members.");
}

#[check]
fn an_unreachable_truth_confirms_nothing() {
    let stats = Stats::new(NonZeroU64::MIN);
    [Some(true), None, Some(false), None].into_iter().for_each(|it| stats.record(true, || it));
    assert_eq!(stats.counts(), counts([4, 0, 2, 1]), "The truth answered for two hits of four.");
}

#[check]
fn the_estimate_follows_the_filter_and_not_the_traffic() {
    // Overfull on purpose, so that a small sample holds enough false positives.
    let mut filter = BloomFilter::new(Params::new(9_586, 7, 10).unwrap());
    keys("k", 2_000).iter().for_each(|key| filter.insert(key));
    let answers: Vec<_> = strangers(20_000).iter().map(|key| filter.contains(key)).collect();
    let truth = answers.iter().filter(|&&answer| answer).count() as f64 / 20_000.0;
    for members_per_stranger in [0, 1, 3] {
        let stats = Stats::new(NonZeroU64::new(4).unwrap());
        for &answer in &answers {
            stats.record(answer, || Some(false));
            (0..members_per_stranger).for_each(|_| stats.record(true, || Some(true)));
        }
        let estimate = stats.observed_fpr();
        assert!(
            estimate.is_some_and(|estimate| (estimate / truth - 1.0).abs() < 0.15),
            "The filter's rate is {truth:.3}. With {members_per_stranger} lookups of members to each \
             of a stranger, the estimate is {estimate:.3?}."
        );
    }
}
