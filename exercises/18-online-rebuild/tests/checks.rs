use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::{Arc, Mutex};

use bloom_atomic::AtomicFilter;
use bloom_filter::Params;
use subject::RebuildableFilter;
use testkit::{Rate, assert_all_present, check, keys, on_threads};

fn roomy() -> Params {
    Params::new(9_586, 7, 18).unwrap()
}

/// A filter for 100 keys that holds `members`.
fn cramped(members: &[Vec<u8>]) -> RebuildableFilter {
    let filter = RebuildableFilter::new(AtomicFilter::new(Params::new(959, 7, 1).unwrap()));
    members.iter().for_each(|key| filter.insert(key, || ()));
    filter
}

fn rebuild_from(filter: &RebuildableFilter, rows: impl Fn() -> Vec<Vec<u8>>) {
    let outcome = filter.rebuild(roomy(), |visit| {
        rows().iter().for_each(|key| visit(key));
        Ok::<(), ()>(())
    });
    assert!(outcome.is_ok(), "The scan succeeded, but the rebuild did not.");
}

#[check]
fn a_rebuild_brings_a_swamped_filter_back_to_its_rate() {
    let members = keys("k", 1_000);
    let filter = cramped(&members);
    rebuild_from(&filter, || members.clone());
    assert!(filter.current().params() == roomy(), "The filter still has its old shape.");
    assert_all_present(&members, |key| filter.contains(key));
    Rate::of_filter(9_586, 7, 1_000).assert_not_exceeded(10_000, |key| filter.contains(key));
}

#[check]
fn a_rebuild_keeps_what_its_new_filter_starts_with() {
    let (filter, fresh) = (cramped(&[]), AtomicFilter::new(roomy()));
    fresh.insert(b"apple");
    filter.rebuild_onto(Arc::new(fresh), |_| Ok::<(), ()>(())).expect("the scan succeeds");
    assert!(
        filter.contains(b"apple"),
        "`rebuild_onto` was handed a filter that held \"apple\", which is now reported absent."
    );
}

#[check]
fn a_key_is_in_the_filter_by_the_time_it_commits() {
    let filter = cramped(&[]);
    let was_found = filter.insert(b"apple", || filter.contains(b"apple"));
    assert!(was_found, "While \"apple\" was being committed, the filter still denied it.");
}

#[check]
fn a_scan_that_fails_or_panics_changes_nothing() {
    for (fate, panics) in [("failed", false), ("panicked", true)] {
        let members = keys("k", 100);
        let (filter, fresh) = (cramped(&members), Arc::new(AtomicFilter::new(roomy())));
        let scan = |visit: &mut dyn FnMut(&[u8])| {
            visit(b"k0");
            if panics { resume_unwind(Box::new(())) } else { Err("the store went away") }
        };
        let outcome = catch_unwind(AssertUnwindSafe(|| filter.rebuild_onto(fresh.clone(), scan)));
        assert!(!matches!(outcome, Ok(Ok(()))), "The scan {fate}, but the rebuild is Ok.");
        assert_all_present(&members, |key| filter.contains(key));
        filter.insert(b"later", || ());
        assert!(filter.contains(b"later"), "After a scan {fate}, an insert is lost.");
        assert!(
            Arc::strong_count(&fresh) == 1,
            "After a scan {fate}, the half-built filter is still held, so it is never freed."
        );
        rebuild_from(&filter, || members.clone());
        assert!(filter.current().params() == roomy(), "After a scan {fate}, no rebuild works.");
    }
}

#[check]
fn writers_and_rebuilders_on_real_threads_lose_no_key() {
    let (filter, store, members) = (cramped(&[]), Mutex::new(Vec::new()), keys("k", 900));
    on_threads(8, &|thread| match members.chunks(150).nth(thread) {
        Some(share) => share.iter().for_each(|key| {
            filter.insert(key, || store.lock().unwrap().push(key.clone()));
            assert_all_present(std::slice::from_ref(key), |key| filter.contains(key));
        }),
        None => (0..10).for_each(|_| rebuild_from(&filter, || store.lock().unwrap().clone())),
    });
    assert_all_present(&members, |key| filter.contains(key));
}
