use bloom_filter::{BloomFilter, Params};
use model::sync::{Barrier, Mutex};
use modelled::{Service, Store, StoreError};
use testkit::check;

/// A store with room for one row, "apple".
struct Shelf {
    has_apple: Mutex<bool>,
    /// If there is one, a scan waits here twice, and so does the commit of "slow".
    slow: Option<Barrier>,
}

impl Shelf {
    fn dawdle(&self) {
        if let Some(barrier) = &self.slow {
            barrier.wait();
            barrier.wait();
        }
    }
}

impl Store for Shelf {
    type Row = ();
    /// Whether its commit is slow.
    type Prepared = bool;

    fn prepare(&self, key: &[u8], (): ()) -> Result<bool, StoreError> {
        Ok(key == b"slow")
    }

    fn commit(&self, is_slow: bool) {
        if is_slow {
            return self.dawdle();
        }
        let mut has_apple = self.has_apple.lock().unwrap();
        model::note("the store gets \"apple\"");
        *has_apple = true;
    }

    fn contains(&self, _: &[u8]) -> Result<bool, StoreError> {
        Ok(*self.has_apple.lock().unwrap())
    }

    fn scan(&self, visit: &mut dyn FnMut(&[u8])) -> Result<(), StoreError> {
        let has_apple = *self.has_apple.lock().unwrap();
        model::note(if has_apple { "the scan finds \"apple\"" } else { "the scan finds nothing" });
        if has_apple {
            visit(b"apple");
        }
        self.dawdle();
        Ok(())
    }
}

/// One word and one hash, as a rebuild for 20 keys at a rate of 0.5 also has.
fn empty(seed: u64) -> BloomFilter {
    BloomFilter::new(Params::new(64, 1, seed).unwrap())
}

fn service(slow: Option<Barrier>) -> Service<Shelf> {
    Service::with_filter(Shelf { has_apple: Mutex::new(false), slow }, empty(0))
}

/// Loads "apple" behind the service's back, then tells it with a snapshot.
fn import(service: &Service<Shelf>, seed: u64) -> bool {
    let mut filter = empty(seed);
    filter.insert(b"apple");
    service.store().commit(false);
    service.reload(&bloom_snapshot::encode(&filter)).is_ok()
}

fn has_apple(snapshot: &[u8]) -> bool {
    bloom_snapshot::decode(snapshot).unwrap().contains(b"apple")
}

#[check]
fn the_last_snapshot_follows_the_last_write() {
    model::check(|| {
        let service = service(None);
        let (is_inserted, snapshot) = model::race(
            ("insert", || service.insert(b"apple", ()).is_ok()),
            ("shutdown", || service.shutdown()),
        );
        let is_stored = service.store().contains(b"apple") == Ok(true);
        assert!(is_inserted == is_stored, "insert's result does not match what the store holds.");
        assert!(
            !is_stored || has_apple(&snapshot),
            "\"apple\" is stored, but not in the snapshot."
        );
    });
    model::check(|| {
        let service = service(None);
        let shutdown = ("shutdown", || service.shutdown());
        let (is_inserted, first, second) =
            model::race3(("insert", || service.insert(b"apple", ()).is_ok()), shutdown, shutdown);
        assert!(first == second, "Two calls of shutdown returned different snapshots.");
        assert!(!is_inserted || has_apple(&first), "\"apple\" is stored, but in neither snapshot.");
    });
}

#[check]
fn a_write_survives_a_reload_of_any_shape() {
    for seed in [0, 1] {
        model::check(|| {
            let (service, snapshot) = (service(None), bloom_snapshot::encode(&empty(seed)));
            let assert_found = || {
                let is_stored = service.store().contains(b"apple") == Ok(true);
                assert!(
                    !is_stored || service.may_contain(b"apple"),
                    "\"apple\" is stored but denied."
                );
            };
            let reload = || {
                service.reload(&snapshot).unwrap();
                assert_found();
            };
            model::race(
                ("insert", || service.insert(b"apple", ()).unwrap()),
                ("reload, may_contain", reload),
            );
            assert_found();
        });
    }
}

#[check]
fn reload_rebuild_and_shutdown_fall_into_one_order() {
    for seed in [0, 1] {
        model::check(|| {
            let service = service(None);
            let (is_reloaded, _, snapshot) = model::race3(
                ("bulk load, reload", || import(&service, seed)),
                ("rebuild", || service.rebuild(20, 0.5).is_ok()),
                ("shutdown", || service.shutdown()),
            );
            assert!(
                !is_reloaded || has_apple(&snapshot),
                "The reload of \"apple\" succeeded, but the last snapshot lacks it."
            );
            assert!(
                !is_reloaded || service.status().params.seed() == seed,
                "The reload succeeded and a rebuild keeps the seed, but the seed is the old one."
            );
            assert!(service.shutdown() == snapshot, "The filter changed after shutdown returned.");
        });
    }
}

#[check]
fn requests_go_on_during_maintenance() {
    for (job, is_reload) in [("rebuild", false), ("reload of another shape", true)] {
        model::check(|| {
            let service = service(Some(Barrier::new(2)));
            let requests = || {
                let scan = service.store().slow.as_ref().unwrap();
                scan.wait();
                service.insert(b"apple", ()).unwrap();
                service.may_contain(b"apple");
                service.set_bypassed(true);
                service.status();
                scan.wait();
            };
            let maintain = || match is_reload {
                true => service.reload(&bloom_snapshot::encode(&empty(1))).unwrap(),
                false => service.rebuild(20, 0.5).unwrap(),
            };
            model::race(
                (&format!("{job}, with a slow scan"), maintain),
                ("requests, meanwhile", requests),
            );
        });
    }
    model::check(|| {
        let service = service(Some(Barrier::new(2)));
        let meanwhile = || {
            let commit = service.store().slow.as_ref().unwrap();
            commit.wait();
            service.insert(b"apple", ()).unwrap();
            commit.wait();
        };
        model::race(
            ("insert, with a slow commit", || service.insert(b"slow", ()).unwrap()),
            ("insert, meanwhile", meanwhile),
        );
    });
    model::check(|| {
        let service = service(None);
        let requests = || {
            service.may_contain(b"pear");
            service.set_bypassed(true);
            service.status();
        };
        model::while_suspended(
            ("shutdown", || service.shutdown()),
            ("may_contain, set_bypassed, status", requests),
        );
    });
}
