use model::Model;
use modelled::{Plan, ScalableFilter};
use testkit::{check, keys, strangers};

/// A plan so loose that a key has only two bits, with a seed at which no key is a false positive of
/// those before it, in any of the `orders` in which they may follow "plum".
fn loose_plan(first_capacity: u64, orders: &[&[&str]]) -> Plan {
    let mut plans =
        (0..1_000).map(|seed| Plan { tightening: 0.7, ..Plan::new(first_capacity, 0.9, seed) });
    let plan = plans.find(|&plan| orders.iter().all(|keys| rehearse(plan, keys).is_some()));
    plan.expect("`insert` should return `Ok(true)` for a new key")
}

/// The real build's filter of "plum" and then `keys`, if each of them was new to it.
fn rehearse(plan: Plan, keys: &[&str]) -> Option<subject::ScalableFilter> {
    let Plan { first_capacity, rate, growth, tightening, seed } = plan;
    let plan = subject::Plan { first_capacity, rate, growth, tightening, seed };
    let filter = subject::ScalableFilter::new(plan).expect("this plan is valid");
    ["plum"]
        .iter()
        .chain(keys)
        .all(|key| filter.insert(key.as_bytes()) == Ok(true))
        .then_some(filter)
}

const EITHER_ORDER: &[&[&str]] = &[&["apple", "pear"], &["pear", "apple"]];

/// Requires all of `keys` to be present, and gives each layer's count.
#[track_caller]
fn loads_with(filter: &ScalableFilter, keys: &[&str]) -> Vec<u64> {
    for key in keys {
        assert!(filter.contains(key.as_bytes()), "{key:?} was inserted but is reported absent.");
    }
    filter.layers().iter().map(|layer| layer.keys).collect()
}

fn holding_plum(plan: Plan) -> ScalableFilter {
    let filter = ScalableFilter::new(plan).expect("this plan is valid");
    filter.insert(b"plum").expect("there is room");
    filter
}

/// A filter of "plum", to which two threads have brought "apple" and "pear".
fn holding_three(plan: Plan) -> ScalableFilter {
    let filter = holding_plum(plan);
    let answers = model::race(
        (r#"insert("apple")"#, || filter.insert(b"apple").expect("it can grow")),
        (r#"insert("pear")"#, || filter.insert(b"pear").expect("it can grow")),
    );
    assert!(answers == (true, true), "Both keys are new, but the answers were {answers:?}.");
    filter
}

fn insert_two(first_capacity: u64, expected: &[u64]) {
    let plan = loose_plan(first_capacity, EITHER_ORDER);
    Model::default().check_large(|| {
        let filter = holding_three(plan);
        let loads = loads_with(&filter, &["plum", "apple", "pear"]);
        assert!(
            loads == expected,
            "Three keys are in, and the first layer has room for {first_capacity}.\n\
             The layers should count {expected:?} keys, but count {loads:?}."
        );
    });
}

#[check]
fn the_last_place_goes_to_one_thread() {
    insert_two(2, &[2, 1]);

    // The counts cannot show which layer has a key's bits, but the answers to strangers can.
    let (plan, strangers) = (loose_plan(2, EITHER_ORDER), strangers(24));
    let answers_after = |keys: &&[&str]| {
        let filter = rehearse(plan, keys).expect("the plan was chosen for these keys");
        strangers.iter().map(|key| filter.contains(key)).collect()
    };
    let possible: Vec<Vec<_>> = EITHER_ORDER.iter().map(answers_after).collect();
    Model::default().check_large(|| {
        let filter = holding_three(plan);
        assert!(
            possible.contains(&strangers.iter().map(|key| filter.contains(key)).collect()),
            "The layers' bits are not those that \"apple\" and \"pear\" leave in either order.\n\
             A key must go into the very layer that counted it."
        );
    });
}

#[check]
fn two_threads_at_a_full_layer_add_one_more() {
    insert_two(1, &[1, 2]);

    let plan = Plan { growth: u64::MAX, ..loose_plan(1, EITHER_ORDER) };
    model::check(|| {
        let filter = holding_plum(plan);
        let answers = model::race(
            (r#"insert("apple"), which cannot grow it"#, || filter.insert(b"apple")),
            (r#"insert("pear"), nor can this"#, || filter.insert(b"pear")),
        );
        assert!(
            matches!(answers, (Err(_), Err(_))),
            "The only layer is full and none can follow, but the answers were {answers:?}."
        );
    });
}

#[check]
fn a_key_finds_a_place_though_others_fill_the_new_layer() {
    let plan = loose_plan(
        1,
        &[&["apple", "pear", "fig"], &["pear", "apple", "fig"], &["pear", "fig", "apple"]],
    );
    let scene = || {
        let filter = holding_plum(plan);
        let insert = |key: &str| filter.insert(key.as_bytes()).expect("it can grow");
        model::race(
            (r#"insert("apple")"#, || insert("apple")),
            (r#"insert("pear"), insert("fig")"#, || ["pear", "fig"].map(insert)),
        );
        let loads = loads_with(&filter, &["plum", "apple", "pear", "fig"]);
        let capacities: Vec<_> = filter.layers().iter().map(|layer| layer.capacity).collect();
        assert!(
            loads == [1, 2, 1] && capacities == [1, 2, 4],
            "Four keys are in, so layers with room for [1, 2, 4] should count [1, 2, 1].\n\
             They have room for {capacities:?}, and count {loads:?}."
        );
    };
    Model::default().check_large(scene);

    let crowd = keys("k", 254);
    model::check(|| {
        let filter = holding_plum(Plan::new(1, 0.01, 13));
        let (mut crowd, mut added) = (crowd.iter(), 1);
        let has_room = || filter.layers().last().is_some_and(|layer| layer.keys < layer.capacity);
        let fill = |_| {
            while has_room()
                && let Some(key) = crowd.next()
            {
                added += u64::from(filter.insert(key).expect("it can grow"));
            }
        };
        let is_added = model::chase(
            (r#"insert("apple")"#, || filter.insert(b"apple").expect("it can grow")),
            ("fills each new layer at once", fill),
        );
        let (added, loads) = (added + u64::from(is_added), loads_with(&filter, &["apple"]));
        assert!(
            loads.iter().sum::<u64>() == added,
            "{added} keys are in, but the layers count {loads:?}."
        );
    });
}

#[check]
fn an_old_key_is_found_while_the_filter_grows() {
    let plan = loose_plan(1, EITHER_ORDER);
    model::check(|| {
        let filter = holding_plum(plan);
        let (_, found) = model::race(
            ("an insert that adds a layer", || filter.insert(b"apple").expect("it can grow")),
            (r#"contains("plum")"#, || filter.contains(b"plum")),
        );
        assert!(found, "\"plum\" was in the filter throughout, but is reported absent.");
    });
    // A yes for everybody would find it too.
    let plan = loose_plan(1, &[&["apple", "fig"]]);
    model::check(|| {
        let filter = holding_plum(plan);
        let (_, found) = model::race(
            ("an insert that adds a layer", || filter.insert(b"apple").expect("it can grow")),
            (r#"contains("fig")"#, || filter.contains(b"fig")),
        );
        assert!(!found, "\"fig\" was reported present, but no layer has its bits.");
    });
}

#[check]
fn no_call_waits_while_there_is_room() {
    let plan = loose_plan(4, EITHER_ORDER);
    model::check(|| {
        let filter = holding_plum(plan);
        let use_filter = |key: &[u8]| filter.insert(key).is_ok() && filter.contains(key);
        model::while_suspended(
            ("insert, contains", || use_filter(b"apple")),
            ("the same, with another key", || use_filter(b"pear")),
        );
    });
    // A repeat needs no room.
    let plan = loose_plan(1, EITHER_ORDER);
    model::check(|| {
        let filter = holding_plum(plan);
        let repeat = ("a repeat at a full layer", || filter.insert(b"plum"));
        let answers = model::while_suspended(repeat, repeat);
        assert!(answers == (Ok(false), Ok(false)), "Both are repeats, but got {answers:?}.");
    });
}
