use bloom_atomic::AtomicFilter;
use bloom_filter::Params;
use subject::{GrowthError, NewFilter, Plan, ScalableFilter};
use testkit::{Rate, assert_all_present, check, keys, on_threads};

fn filled(plan: Plan, members: &[Vec<u8>]) -> (ScalableFilter, u64) {
    let filter = ScalableFilter::new(plan).expect("this plan is valid");
    let added = members.iter().filter(|key| filter.insert(key).expect("it can grow")).count();
    (filter, added as u64)
}

fn loads(filter: &ScalableFilter) -> Vec<u64> {
    filter.layers().iter().map(|layer| layer.keys).collect()
}

#[check]
fn the_layers_rates_add_up_to_the_target() {
    for tightening in [0.5, 0.85] {
        let plan = Plan { tightening, growth: 3, ..Plan::new(100, 0.01, 0) };
        let total: f64 = (0..200).map(|index| plan.rate_of(index)).sum();
        assert!((total - 0.01).abs() < 1e-9, "For {plan:?}\nthe rates add up to {total:.4}.");
        let ratio = plan.rate_of(4) / plan.rate_of(3);
        assert!((ratio - tightening).abs() < 1e-9, "Layer 4 has {ratio} of layer 3's rate.");
        let capacities = [0, 1, 2, 40, 99].map(|index| plan.capacity_of(index));
        assert_eq!(capacities, [100, 300, 900, u64::MAX, u64::MAX], "Layers 0, 1, 2, 40 and 99.");
    }
}

#[check]
fn layers_fill_in_turn_and_lose_no_key() {
    let members = keys("k", 1_000);
    let (filter, added) = filled(Plan::new(100, 0.01, 13), &members);
    assert_all_present(&members, |key| filter.contains(key));
    assert!(added > 970, "Only {added} of 1,000 different keys were reported as new.");
    assert_eq!(loads(&filter), [100, 200, 400, added - 700], "The keys in each layer.");

    let with_three_hashes: NewFilter = |capacity, _, seed| {
        Ok(Box::new(AtomicFilter::new(Params::new(100 * capacity, 3, seed).unwrap())))
    };
    let filter = ScalableFilter::with_filters(Plan::new(10, 0.01, 13), with_three_hashes).unwrap();
    members[..20].iter().for_each(|key| _ = filter.insert(key));
    let hashes: Vec<_> = filter.layers().iter().map(|layer| layer.params.hashes()).collect();
    assert_eq!(hashes, [3, 3], "Each layer's hashes, when `new_filter` makes filters with three.");
}

#[check]
fn the_rate_holds_at_a_hundred_times_the_first_capacity() {
    let plan = Plan { growth: 4, tightening: 0.6, ..Plan::new(100, 0.02, 13) };
    let (filter, _) = filled(plan, &keys("k", 10_000));
    Rate::at_capacity(400, 0.02).assert_not_exceeded(10_000, |key| filter.contains(key));
}

#[check]
fn repeats_take_no_place() {
    let members = keys("k", 30);
    let (filter, _) = filled(Plan::new(10, 1e-6, 13), &members);
    for key in &members {
        assert_eq!(filter.insert(key), Ok(false), "A repeat should be reported as one.");
    }
    assert_eq!(loads(&filter), [10, 20], "The keys in each layer, after 30 keys came twice each.");
}

#[check]
fn a_filter_that_cannot_grow_says_so_and_keeps_its_keys() {
    let members = keys("k", 10);
    let (filter, _) = filled(Plan { growth: u64::MAX, ..Plan::new(10, 1e-6, 13) }, &members);
    for _ in 0..2 {
        let result = filter.insert(b"one too many");
        assert!(matches!(result, Err(GrowthError::Size(_))), "No layer can follow: {result:?}.");
    }
    assert_eq!(filter.insert(&members[0]), Ok(false), "A repeat needs no place, and no new layer.");
    assert_eq!(loads(&filter), [10], "The keys in each layer.");
    assert_all_present(&members, |key| filter.contains(key));

    let sound = Plan::new(10, 0.01, 13);
    for plan in [
        Plan { first_capacity: 0, ..sound },
        Plan { rate: 2.0, ..sound },
        Plan { growth: 1, ..sound },
        Plan { tightening: f64::NAN, ..sound },
    ] {
        assert!(ScalableFilter::new(plan).is_err(), "{plan:?} should be refused.");
    }
}

#[check]
fn eight_threads_grow_it_and_lose_no_key() {
    let (members, (filter, _)) = (keys("k", 2_400), filled(Plan::new(10, 0.01, 13), &[]));
    on_threads(8, &|thread| {
        for key in &members[thread * 300..][..300] {
            filter.insert(key).expect("it can grow");
        }
    });
    assert_all_present(&members, |key| filter.contains(key));
    assert_eq!(filter.layers().len(), 8, "2,400 keys need eight layers that double from 10.");
}
