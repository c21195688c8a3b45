use modelled::{Plan, ScalableFilter};
use testkit::check;

/// A plan so loose that a key has only two bits, with a seed at which none of the three keys is a
/// false positive of the others.
fn loose_plan(first_capacity: u64) -> Plan {
    let plan = |seed| Plan { tightening: 0.7, ..Plan::new(first_capacity, 0.9, seed) };
    let are_all_new = |seed, keys: [&str; 3]| {
        let plan =
            subject::Plan { tightening: 0.7, ..subject::Plan::new(first_capacity, 0.9, seed) };
        let filter = subject::ScalableFilter::new(plan).expect("this plan is valid");
        keys.iter().all(|key| filter.insert(key.as_bytes()) == Ok(true))
    };
    let orders = [["plum", "apple", "pear"], ["plum", "pear", "apple"]];
    let seed = (0..100).find(|&seed| orders.iter().all(|&keys| are_all_new(seed, keys)));
    plan(seed.expect("`insert` should return `Ok(true)` for a new key"))
}

fn holding_plum(plan: Plan) -> ScalableFilter {
    let filter = ScalableFilter::new(plan).expect("this plan is valid");
    filter.insert(b"plum").expect("there is room");
    filter
}

fn insert_two(first_capacity: u64, expected: &[u64]) {
    let plan = loose_plan(first_capacity);
    model::check(|| {
        let filter = holding_plum(plan);
        model::race(
            (r#"insert("apple")"#, || filter.insert(b"apple").expect("it can grow")),
            (r#"insert("pear")"#, || filter.insert(b"pear").expect("it can grow")),
        );
        for key in ["plum", "apple", "pear"] {
            assert!(
                filter.contains(key.as_bytes()),
                "{key:?} was inserted but is reported absent."
            );
        }
        let loads: Vec<_> = filter.layers().iter().map(|layer| layer.keys).collect();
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
fn inserts_with_room_do_not_wait_for_each_other() {
    let plan = loose_plan(4);
    model::check(|| {
        let filter = holding_plum(plan);
        model::while_suspended(
            (r#"insert("apple")"#, || filter.insert(b"apple").is_ok()),
            (r#"insert("pear")"#, || filter.insert(b"pear").is_ok()),
        );
    });
}
