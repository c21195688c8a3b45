//! The measured rate at capacity. `benchmarks/benches/rates.rs` goes on to 100 million keys.

use bloom_toolkit::atomic::AtomicFilter;
use bloom_toolkit::scalable::Plan;
use bloom_toolkit::{Filter, GrowingFilter, Layout, params_for, quick_params_for};
use testkit::{Rate, keys};

#[test]
fn small_filters_meet_their_rate_on_average() {
    for rate in [0.5, 0.1, 0.01, 0.001] {
        let shape = Filter::builder(100, rate).seed(0).build().unwrap();
        let hits = (0..200_u64).map(|round| {
            let (filter, first) = (shape.empty_like().unwrap(), round << 32);
            filter.insert_batch(first..first + 100);
            (first + 100..first + 600).filter(|key| filter.contains(key)).count()
        });
        Rate::at_capacity(20_000, rate).assert_hits_at_most(hits.sum(), 100_000);
    }
}

#[test]
fn quick_parameters_meet_their_rate_with_fewer_hashes_and_bounded_memory() {
    for rate in [0.1, 0.01, 0.001] {
        let [least, quick] = [params_for, quick_params_for].map(|it| it(10_000, rate, 0).unwrap());
        assert!(quick.hashes() < least.hashes() && 10 * quick.bits() <= 13 * least.bits());
        let filter = AtomicFilter::new(quick);
        keys("k", 10_000).iter().for_each(|key| filter.insert(key));
        Rate::at_capacity(10_000, rate).assert_matched(100_000, |key| filter.contains(key));
    }
    assert_eq!(quick_params_for(10_000, 0.9, 0).unwrap().hashes(), 1);
    assert!(quick_params_for(1, 1e-18, 0).is_ok() && quick_params_for(0, 0.01, 0).is_err());
}

#[test]
fn a_growing_filter_keeps_its_keys_and_its_rate_through_nine_layers() {
    for rate in [0.1, 0.01, 0.001] {
        let filter = GrowingFilter::with_plan(Plan::new(100, rate, 0)).unwrap();
        let first_size = filter.size_in_bytes();
        (0..40_000).for_each(|key| _ = filter.insert(key).unwrap());
        assert!((0..40_000).all(|key| filter.contains(key) && filter.insert(key) == Ok(false)));
        assert!(filter.size_in_bytes() > 400 * first_size);
        let hits = (40_000..140_000).filter(|key| filter.contains(key)).count();
        Rate::at_capacity(40_000, rate).assert_hits_at_most(hits, 100_000);
    }
    assert!(
        GrowingFilter::with_rate(0, 0.01).is_err() && GrowingFilter::with_rate(1, 1.0).is_err()
    );
}

#[test]
fn the_estimate_of_keys_suits_every_layout() {
    for layout in Layout::ALL {
        let filter = Filter::builder(10_000, 0.01).layout(layout).seed(0).build().unwrap();
        assert_eq!(filter.estimated_keys(), 0.0);
        filter.insert_batch((0..8_000).chain(0..8_000));
        assert!((7_800.0..8_200.0).contains(&filter.estimated_keys()), "{layout:?}");
    }
}

#[test]
fn extreme_requests_give_a_filter_or_an_error() {
    for (capacity, rate) in [(1, 0.999_999), (1_000_000, 0.999_999), (1, 1e-18), (1, 0.5)] {
        let filter = Filter::with_rate(capacity, rate).unwrap();
        filter.insert("apple");
        assert!(filter.contains("apple"));
    }
    assert!(Filter::with_rate(1, f64::MIN_POSITIVE).is_err());
    assert!(Filter::builder(1 << 30, 1e-12).layout(Layout::OneWord).build().is_err());
}
