use fastbloom::BloomFilter;
use subject::LockedFilter;
use testkit::{Rate, assert_all_present, check, keys, on_threads, quoted};

fn for_keys(count: usize, rate: f64) -> BloomFilter {
    BloomFilter::with_false_pos(rate).seed(&6).expected_items(count)
}

#[check]
fn old_and_new_keys_are_found() {
    let members = keys("k", 200);
    let (old, new) = members.split_at(100);
    let mut inner = for_keys(1_000, 0.01);
    old.iter().for_each(|key| _ = inner.insert(&key[..]));
    let filter = LockedFilter::new(inner);
    new.iter().for_each(|key| filter.insert(key));
    assert_all_present(&members, |key| filter.contains(key));
}

#[check]
fn strangers_are_mostly_turned_away() {
    let filter = LockedFilter::new(for_keys(1_000, 0.01));
    keys("k", 1_000).iter().for_each(|key| filter.insert(key));
    Rate::at_capacity(1_000, 0.01).assert_not_exceeded(10_000, |key| filter.contains(key));
}

#[check]
fn a_key_is_new_only_once() {
    let filter = LockedFilter::new(for_keys(1_000, 1e-9));
    for key in keys("k", 100) {
        let answers = [filter.insert_if_new(&key), filter.insert_if_new(&key)];
        assert!(answers == [true, false], "Offered twice, {} got {answers:?}.", quoted(&key));
        assert!(filter.contains(&key), "{} was called new but is reported absent.", quoted(&key));
    }
    filter.insert(b"apple");
    assert!(
        !filter.insert_if_new(b"apple"),
        "\"apple\" came by `insert`, and was then called new."
    );
}

#[check]
fn sixteen_threads_lose_no_key() {
    let members = keys("k", 16 * 250);
    let filter = LockedFilter::new(for_keys(members.len(), 0.01));
    on_threads(16, &|thread| {
        let own = &members[thread * 250..][..250];
        own.iter().for_each(|key| filter.insert(key));
        assert_all_present(own, |key| filter.contains(key));
    });
    assert_all_present(&members, |key| filter.contains(key));
}
