//! Scenes in which one call is slow, and others must not wait for it.

use bloom_filter::{BloomFilter, Params};
use bloom_snapshot::encode;
use model::Model;
use modelled::Service;

use super::assert_found;
use super::shelf::{Job, Shelf};

pub fn inserts_pass_a_slow_scan(job: Job) {
    let label = &format!("{}, with a slow scan", job.name());
    model::check(|| {
        let service = Shelf::slow().serve(0);
        let requests = || {
            service.insert(b"apple", ()).unwrap();
            look_and_bypass(&service);
        };
        model::race(
            (label, || job.run(&service, &[])),
            ("requests, meanwhile", || service.store().while_busy(requests)),
        );
        assert!(service.status().is_bypassed, "The kill switch was set, but has come off again.");
    });
    // The insert may be refused, but must not queue behind a shutdown that is waiting its turn.
    Model::default().check_large(|| {
        let service = Shelf::slow().serve(0);
        let once_scanning = |call: &dyn Fn()| {
            model::settle();
            call();
        };
        let insert = || service.store().while_busy(|| _ = service.insert(b"apple", ()));
        model::race3(
            (label, || job.run(&service, &[])),
            ("shutdown", || once_scanning(&|| _ = service.shutdown())),
            ("insert, meanwhile", || once_scanning(&insert)),
        );
    });
}

pub fn inserts_pass_a_long_merge() {
    const WORDS: usize = 64;
    let params = Params::new(64 * WORDS as u64, 1, 0).unwrap();
    let snapshot = encode(&BloomFilter::from_words(params, vec![u64::MAX; WORDS]).unwrap());
    model::check(|| {
        let service = Service::with_filter(Shelf::default(), BloomFilter::new(params));
        let mut inserts = 0;
        let insert = |_| {
            if inserts < WORDS / 2 {
                service.insert(b"apple", ()).unwrap();
                inserts += 1;
            }
        };
        model::chase(
            ("reload", || service.reload(&snapshot).unwrap()),
            ("inserts before each of A's steps", insert),
        );
        assert!(
            inserts == WORDS / 2,
            "An insert had a turn before each of the {WORDS} words that a reload merged, but only \
             {inserts} got through.\nInserts must not wait for a merge."
        );
    });
}

pub fn inserts_pass_a_slow_insert() {
    for slow in ["slow prepare", "slow commit"] {
        model::check(|| {
            let service = Shelf::slow().serve(0);
            let insert = |key: &str| service.insert(key.as_bytes(), ()).unwrap();
            model::race(
                (&format!("insert, with a {slow}"), || insert(slow)),
                ("insert, meanwhile", || service.store().while_busy(|| insert("apple"))),
            );
        });
    }
}

pub fn no_lock_is_needed_during(name: &str, call: &(dyn Fn(&Service<Shelf>) + Sync)) {
    model::check(|| {
        let service = Shelf::default().serve(0);
        service.insert(b"apple", ()).unwrap();
        model::while_suspended(
            (name, || call(&service)),
            ("may_contain, set_bypassed, status", || look_and_bypass(&service)),
        );
    });
}

pub fn look_and_bypass(service: &Service<Shelf>) {
    assert_found(service, b"apple");
    service.set_bypassed(true);
    service.status();
}
