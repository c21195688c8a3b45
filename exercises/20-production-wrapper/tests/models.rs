#[path = "shelf.rs"]
mod shelf;
#[path = "waits.rs"]
mod waits;

use bloom_snapshot::decode;
use model::Model;
use modelled::Service;
use shelf::{Job, Shelf};
use testkit::{check, quoted};

fn empty() -> Service<Shelf> {
    Shelf::default().serve(0)
}

/// Its filter says maybe to every key.
fn swamped() -> Service<Shelf> {
    Shelf::default().serve(u64::MAX)
}

fn has_apple(snapshot: &[u8]) -> bool {
    decode(snapshot).unwrap().contains(b"apple")
}

#[track_caller]
fn assert_found(service: &Service<Shelf>, key: &[u8]) {
    assert!(service.may_contain(key), "{} is stored but denied.", quoted(key));
}

#[check]
fn the_last_snapshot_follows_the_last_write() {
    model::check(|| {
        let service = empty();
        let shut_down = || {
            service.insert(b"pear", ()).unwrap();
            (service.shutdown(), service.store().has(b"apple"))
        };
        let (is_inserted, (snapshot, was_stored)) = model::race(
            (r#"insert("apple")"#, || service.insert(b"apple", ()).is_ok()),
            (r#"insert("pear"), shutdown"#, shut_down),
        );
        let is_stored = service.store().has(b"apple");
        assert!(is_inserted == is_stored, "insert's result does not match what the store holds.");
        assert!(
            !is_stored || has_apple(&snapshot),
            "\"apple\" is stored, but not in the snapshot."
        );
        assert!(was_stored == is_stored, "\"apple\" was committed after shutdown had returned.");
    });
    Model::default().check_large(|| {
        let service = empty();
        let shutdown = ("shutdown", || service.shutdown());
        let (is_inserted, first, second) =
            model::race3(("insert", || service.insert(b"apple", ()).is_ok()), shutdown, shutdown);
        assert!(first == second, "Two calls of shutdown returned different snapshots.");
        assert!(!is_inserted || has_apple(&first), "\"apple\" is stored, but in neither snapshot.");
    });
    model::check(|| {
        let service = empty();
        let (outcome, _) = model::race(
            ("an insert that the store refuses", || service.insert(b"bad", ())),
            ("shutdown", || service.shutdown()),
        );
        assert!(outcome.is_err(), "The store refused a row, but insert is Ok.");
    });
}

#[check]
fn a_write_survives_a_reload_of_any_shape() {
    for job in Job::ALL {
        for start in [empty, swamped] {
            model::check(|| {
                let service = start();
                let maintain = || {
                    job.run(&service, &[]);
                    if service.store().has(b"apple") {
                        assert_found(&service, b"apple");
                    }
                };
                model::race(
                    ("insert", || service.insert(b"apple", ()).unwrap()),
                    (&format!("{}, may_contain", job.name()), maintain),
                );
                assert_found(&service, b"apple");
            });
        }
    }
}

#[check]
fn reload_rebuild_and_shutdown_fall_into_one_order() {
    for (at, first) in Job::ALL.into_iter().enumerate() {
        for &second in &Job::ALL[at..] {
            model::check(|| {
                let service = empty();
                let label = |job: Job| format!("bulk load, {}", job.name());
                model::race(
                    (&label(first), || first.run(&service, &[b"apple"])),
                    (&label(second), || second.run(&service, &[b"pear"])),
                );
                assert_found(&service, b"apple");
                assert_found(&service, b"pear");
            });
        }
    }
    for seed in [0, 1] {
        Model::default().check_large(|| {
            let service = empty();
            let (is_reloaded, _, snapshot) = model::race3(
                ("bulk load, reload", || {
                    Job::Reload { seed }.import(&service, &[b"apple"]).is_ok()
                }),
                ("rebuild", || Job::Rebuild.import(&service, &[]).is_ok()),
                ("shutdown", || service.shutdown()),
            );
            let params = service.status().params;
            assert!(
                !is_reloaded || has_apple(&snapshot),
                "The reload of \"apple\" succeeded, but the last snapshot lacks it."
            );
            assert!(
                !is_reloaded || params.seed() == seed,
                "The reload succeeded and a rebuild keeps the seed, but the seed is the old one."
            );
            assert!(
                service.shutdown() == snapshot && decode(&snapshot).unwrap().params() == params,
                "The filter changed after shutdown had taken its snapshot."
            );
        });
    }
}

#[check]
fn requests_go_on_during_maintenance() {
    for job in [Job::Rebuild, Job::RESHAPE] {
        waits::inserts_pass_a_slow_scan(job);
    }
    waits::inserts_pass_a_long_merge();
    waits::inserts_pass_a_slow_insert();

    for job in Job::ALL {
        waits::no_lock_is_needed_during(job.name(), &|service| job.run(service, &[]));
    }
    waits::no_lock_is_needed_during("shutdown", &|service| _ = service.shutdown());
    waits::no_lock_is_needed_during("insert", &|service| service.insert(b"pear", ()).unwrap());
    waits::no_lock_is_needed_during("the same calls", &waits::look_and_bypass);

    model::check(|| {
        let service = swamped();
        let before = service.status();
        let ((), seen) = model::race(
            ("rebuild", || Job::Rebuild.run(&service, &[])),
            ("status", || service.status()),
        );
        let [before, seen, after] =
            [before, seen, service.status()].map(|it| (it.set_bits, it.params.bits()));
        assert!(
            seen == before || seen == after,
            "(Bits set, bits in all) went from {before:?} to {after:?}, but status gave {seen:?}."
        );
    });
}
