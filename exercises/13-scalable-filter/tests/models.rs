use model::Model;
use modelled::{Plan, ScalableFilter};
use testkit::{check, keys};

/// A plan so loose that a key has only two bits, with a seed at which no key is a false positive of
/// those before it, in any of the `orders` in which they may follow "plum".
fn loose_plan(first_capacity: u64, orders: &[&[&str]]) -> Plan {
    let plan = |seed| Plan { tightening: 0.7, ..Plan::new(first_capacity, 0.9, seed) };
    let are_all_new = |seed, keys: &[&str]| {
        let plan =
            subject::Plan { tightening: 0.7, ..subject::Plan::new(first_capacity, 0.9, seed) };
        let filter = subject::ScalableFilter::new(plan).expect("this plan is valid");
        ["plum"].iter().chain(keys).all(|key| filter.insert(key.as_bytes()) == Ok(true))
    };
    let seed = (0..1_000).find(|&seed| orders.iter().all(|keys| are_all_new(seed, keys)));
    plan(seed.expect("`insert` should return `Ok(true)` for a new key"))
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

fn insert_two(first_capacity: u64, expected: &[u64]) {
    let plan = loose_plan(first_capacity, EITHER_ORDER);
    model::check(|| {
        let filter = holding_plum(plan);
        model::race(
            (r#"insert("apple")"#, || filter.insert(b"apple").expect("it can grow")),
            (r#"insert("pear")"#, || filter.insert(b"pear").expect("it can grow")),
        );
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
}

#[check]
fn two_threads_at_a_full_layer_add_one_more() {
    insert_two(1, &[1, 2]);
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
        assert!(
            loads.iter().sum::<u64>() == 4,
            "Four keys are in, but the layers count {loads:?}."
        );
    };
    // Most answers are searched in full. One that spins for its lock has too many schedules, and
    // must pass all those with up to three preemptions.
    Model { max_schedules: 5_000, ..Model::default() }.sample(scene);
    Model { max_preemptions: Some(3), ..Model::default() }.check(scene);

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
}

#[check]
fn inserts_with_room_do_not_wait_for_each_other() {
    let plan = loose_plan(4, EITHER_ORDER);
    model::check(|| {
        let filter = holding_plum(plan);
        model::while_suspended(
            (r#"insert("apple")"#, || filter.insert(b"apple").is_ok()),
            (r#"insert("pear")"#, || filter.insert(b"pear").is_ok()),
        );
    });
}
