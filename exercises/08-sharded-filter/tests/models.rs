use modelled::{SHARDS, ShardedFilter};
use testkit::{check, quoted};

/// So loose that a key has two bits, which keeps the schedules few if those are atomic.
fn small_filter() -> ShardedFilter {
    ShardedFilter::new(1_000, 0.25, 8).expect("these parameters are valid")
}

/// A key other than "apple", whose shard is `distance` after that of "apple".
fn key_at(filter: &ShardedFilter, distance: usize) -> Vec<u8> {
    let wanted = (filter.shard_of(b"apple") + distance) % SHARDS;
    let found = (0..10_000)
        .map(|index| format!("k{index}").into_bytes())
        .find(|key| filter.shard_of(key) == wanted);
    found.unwrap_or_else(|| panic!("None of 10,000 keys belongs to shard {wanted}."))
}

#[check]
fn keys_in_one_shard_do_not_lose_each_other() {
    model::check(|| {
        let filter = small_filter();
        let neighbour = key_at(&filter, 0);
        let insert_and_look = |key: &[u8]| {
            filter.insert(key);
            assert!(filter.contains(key), "{} was inserted but is reported absent.", quoted(key));
        };
        model::race(
            ("insert, contains", || insert_and_look(b"apple")),
            ("the same, with another key", || insert_and_look(&neighbour)),
        );
        testkit::assert_all_present(&[b"apple".to_vec(), neighbour], |key| filter.contains(key));
    });
    model::check(|| {
        let filter = small_filter();
        let stranger = key_at(&filter, 0);
        let ((), found) = model::race(
            (r#"insert("apple")"#, || filter.insert(b"apple")),
            ("contains(a stranger in that shard)", || filter.contains(&stranger)),
        );
        assert!(
            !found || filter.contains(&stranger),
            "{} was reported present, but its bits are not set.",
            quoted(&stranger)
        );
    });
}

#[check]
fn a_busy_shard_leaves_the_others_usable() {
    // Powers of two catch shards that share a lock in pairs, in fours, and so on.
    for distance in [1, 2, 4, 8, 16, SHARDS - 1] {
        model::check(|| {
            let filter = small_filter();
            let elsewhere = key_at(&filter, distance);
            let use_filter = |key: &[u8]| {
                filter.insert(key);
                filter.contains(key);
            };
            model::while_suspended(
                ("insert, contains", || use_filter(b"apple")),
                ("the same, in another shard", || use_filter(&elsewhere)),
            );
        });
    }
}
