#[path = "soak.rs"]
mod soak;
#[path = "table.rs"]
mod table;

use std::sync::atomic::Ordering::SeqCst;

use bloom_filter::Params;
use bloom_sizing::params_for;
use bloom_stats::Counts;
use subject::{Service, ServiceError, metrics};
use table::{Table, snapshot_of};
use testkit::{Rate, assert_all_present, check, keys, strangers};

fn standard() -> Params {
    Params::new(9_586, 7, 20).unwrap()
}

/// Half of the members are there from the start, and half are inserted.
fn service_of(members: &[Vec<u8>]) -> Service<Table> {
    let (early, late) = members.split_at(members.len() / 2);
    let service = Service::new(Table::of(early), standard()).unwrap();
    late.iter().for_each(|key| service.insert(key, ()).unwrap());
    service
}

#[check]
fn members_get_a_maybe_and_strangers_mostly_a_no() {
    let members = keys("k", 1_000);
    let service = service_of(&members);
    assert!(service.store().rows.lock().unwrap().len() == 1_000, "Inserts were not committed.");
    service.store().is_down.store(true, SeqCst);
    for key in strangers(2_000) {
        assert!(service.insert(&key, ()).is_err(), "The store refused a row, but insert is Ok.");
    }
    assert_all_present(&members, |key| service.may_contain(key));
    Rate::of_filter(9_586, 7, 1_000).assert_not_exceeded(10_000, |key| service.may_contain(key));
}

#[check]
fn the_kill_switch_answers_maybe_while_inserts_go_on() {
    let service = service_of(&[]);
    service.set_bypassed(true);
    assert!(service.may_contain(b"stranger"), "With the switch on, a lookup said no.");
    let status = service.status();
    assert!(status.is_bypassed, "The status does not show that the switch is on.");
    assert!(status.counts == Default::default(), "A bypassed lookup was counted.");
    service.insert(b"meanwhile", ()).unwrap();
    service.set_bypassed(false);
    assert!(!service.may_contain(b"stranger"), "With the switch off again, it still says maybe.");
    assert!(service.may_contain(b"meanwhile"), "A key inserted while the switch was on is lost.");

    service.set_bypassed(true);
    service.reload(&snapshot_of(Params::new(64, 1, 0).unwrap(), &[])).unwrap();
    service.rebuild(10, 0.01).unwrap();
    assert!(service.status().is_bypassed, "A reload or a rebuild has turned the switch off.");
}

#[check]
fn a_reload_adds_keys_and_loses_none() {
    let other_shapes = [Params::new(20_000, 5, 20).unwrap(), Params::new(9_586, 7, 1).unwrap()];
    for (params, scans) in [(standard(), 0), (other_shapes[0], 1), (other_shapes[1], 1)] {
        let (members, imported) = (keys("k", 200), keys("imported-", 200));
        let service = service_of(&members);
        service.store().scans.store(0, SeqCst);
        service.reload(&snapshot_of(params, &imported)).unwrap();
        assert_all_present(&[members, imported].concat(), |key| service.may_contain(key));
        assert!(service.status().params == params, "The filter lacks the snapshot's shape.");
        let seen = service.store().scans.load(SeqCst);
        assert!(seen == scans, "Reloading {params:?} took {seen} scans, not {scans}.");
    }
}

#[check]
fn a_rebuild_resizes_and_failures_change_nothing() {
    let members = keys("k", 3_000);
    let service = service_of(&members);
    let before = service.status();
    let other_shape = snapshot_of(Params::new(64, 1, 0).unwrap(), &[]);
    assert!(service.reload(&other_shape[1..]).is_err(), "A corrupt snapshot was accepted.");
    assert!(service.rebuild(3_000, 1.5).is_err(), "A rate of 150% was accepted.");
    service.store().is_down.store(true, SeqCst);
    assert!(service.reload(&other_shape).is_err(), "The scan failed, but the reload is Ok.");
    assert!(service.rebuild(3_000, 0.01).is_err(), "The scan failed, but the rebuild is Ok.");
    assert!(service.status() == before, "A call that failed has changed the filter.");

    service.store().is_down.store(false, SeqCst);
    service.rebuild(3_000, 0.01).unwrap();
    let (params, expected) = (service.status().params, params_for(3_000, 0.01, 20).unwrap());
    assert!(params == expected, "The new filter has {params:?}, not {expected:?}.");
    assert_all_present(&members, |key| service.may_contain(key));

    service.store().rows.lock().unwrap().clear();
    service.rebuild(3_000, 0.01).unwrap();
    let left = service.status().set_bits;
    assert!(left == 0, "The store is empty, but a rebuild to the same size left {left} bits set.");
}

#[check]
fn the_metrics_tell_what_happened() {
    let service = service_of(&keys("k", 3_000));
    let hits = strangers(5_000).iter().filter(|key| service.may_contain(key)).count() as f64;
    let page = metrics::render(service.status().metrics());
    let expected = [
        ("bloom_hits_total", hits, 0.0),
        ("bloom_misses_total", 5_000.0 - hits, 0.0),
        ("bloom_confirmed_total", hits / 100.0, 1.0),
        ("bloom_observed_fp_ratio", hits / 5_000.0, 0.001),
        ("bloom_fill_ratio", 0.888, 0.02),
        ("bloom_capacity_keys", 949.0, 0.0),
    ];
    for (name, expected, margin) in expected {
        let value = page.lines().find_map(|line| line.strip_prefix(name)?.trim().parse().ok());
        assert!(
            value.is_some_and(|value: f64| (value - expected).abs() <= margin),
            "After 5000 strangers tried an overfull filter, {name} is {value:?}, not about {expected}."
        );
    }

    for (is_down, confirmed) in [(false, 5), (true, 0)] {
        let service = service_of(&keys("k", 1));
        service.store().is_down.store(is_down, SeqCst);
        (0..500).for_each(|_| _ = service.may_contain(b"k0"));
        let counts = service.status().counts;
        let expected = Counts { hits: 500, confirmed, ..Counts::default() };
        assert!(
            counts == expected,
            "After 500 lookups of a member, with the store {}, the counts should be\n\
             {expected:?}, not\n{counts:?}.",
            if is_down { "down" } else { "up" }
        );
    }
}

#[check]
fn shutdown_is_final_and_the_next_start_needs_no_scan() {
    let (folder, members) = (tempfile::tempdir().unwrap(), keys("k", 200));
    let (service, path) = (service_of(&members), folder.path().join("users.bloom"));
    service.shutdown_to(&path).unwrap();
    let calls = [
        ("insert", service.insert(b"late", ())),
        ("reload", service.reload(&snapshot_of(standard(), &keys("late", 1)))),
        ("rebuild", service.rebuild(10, 0.5)),
    ];
    for (name, outcome) in calls {
        let is_refused = matches!(outcome, Err(ServiceError::ShutDown));
        assert!(is_refused, "After shutdown, {name} returned {outcome:?}.");
    }
    assert!(service.store().rows.lock().unwrap().len() == 200, "A refused insert was committed.");
    assert!(service.shutdown() == std::fs::read(&path).unwrap(), "A second shutdown differs.");
    assert_all_present(&members, |key| service.may_contain(key));
    assert!(!service.may_contain(b"stranger"), "After shutdown, lookups no longer say no.");

    // The first start uses the file up. The second is as after a crash.
    for scans in [0, 1] {
        let next = Service::resume(Table::of(&members), standard(), &path).unwrap();
        assert!(next.store().scans.load(SeqCst) == scans, "This start should take {scans} scans.");
        assert_all_present(&members, |key| next.may_contain(key));
    }
}

#[check]
fn everything_at_once_denies_no_key() {
    // Neither kind of maintenance is promised a fair share of the lock.
    soak::soak(&|tally| {
        tally.reloads.load(SeqCst) + tally.rebuilds.load(SeqCst) >= 40
            && tally.inserts.load(SeqCst) >= 1_000
    });
}
