use std::cell::Cell;

use bloom_filter::{BloomFilter, Params};
use model::Model;
use model::sync::{Barrier, Mutex, mpsc};
use modelled::RebuildableFilter;
use testkit::check;

/// A store with room for one row, and its filter.
struct Shop {
    has_apple: Mutex<bool>,
    filter: RebuildableFilter,
}

#[derive(Clone, Copy, PartialEq)]
enum Scan {
    Succeeds,
    Fails,
}

fn one_word(seed: u64) -> Params {
    Params::new(64, 1, seed).unwrap()
}

impl Shop {
    fn new() -> Self {
        Self::starting_from(0)
    }

    /// A shop whose first filter has the bits of `word`.
    fn starting_from(word: u64) -> Self {
        let first = BloomFilter::from_words(one_word(0), vec![word]).unwrap();
        Self { has_apple: Mutex::new(false), filter: RebuildableFilter::new(first.into()) }
    }

    fn insert(&self) {
        self.filter.insert(b"apple", || {
            let mut has_apple = self.has_apple.lock().unwrap();
            model::note("commits \"apple\"");
            *has_apple = true;
        });
    }

    /// Calls `after_reading` when the scan has passed the row's place.
    fn rebuild_with(&self, seed: u64, ending: Scan, after_reading: impl Fn()) {
        let scan = |visit: &mut dyn FnMut(&[u8])| {
            let has_apple = *self.has_apple.lock().unwrap();
            model::note(if has_apple {
                "the scan finds \"apple\""
            } else {
                "the scan finds nothing"
            });
            if has_apple {
                visit(b"apple");
            }
            after_reading();
            if ending == Scan::Fails {
                model::note("the scan fails");
                return Err(());
            }
            Ok(())
        };
        let outcome = self.filter.rebuild(one_word(seed), scan);
        assert!(
            outcome.is_ok() == (ending == Scan::Succeeds),
            "`rebuild` should return what its scan does, but returned {outcome:?}."
        );
    }

    fn rebuild(&self, seed: u64) {
        self.rebuild_with(seed, Scan::Succeeds, || ());
    }

    fn assert_has_apple(&self) {
        assert!(
            self.filter.contains(b"apple"),
            "\"apple\" is in the store but is reported absent."
        );
    }
}

#[check]
fn a_write_survives_wherever_it_meets_a_rebuild() {
    for (word, seed, ending) in [
        (0, 1, Scan::Succeeds),
        // The same shape tempts a rebuild in place.
        (0, 0, Scan::Succeeds),
        // A swamped filter says maybe to "apple" already, which tempts an insert to do nothing.
        (u64::MAX, 1, Scan::Succeeds),
        (0, 1, Scan::Fails),
    ] {
        model::check(|| {
            let shop = Shop::starting_from(word);
            let insert = || {
                shop.insert();
                shop.assert_has_apple();
            };
            let rebuild = || {
                shop.rebuild_with(seed, ending, || ());
                if *shop.has_apple.lock().unwrap() {
                    shop.assert_has_apple();
                }
            };
            model::race(("insert, contains", insert), ("rebuild, contains", rebuild));
            shop.assert_has_apple();
        });
    }
    // What a slow insert noted before one rebuild may look true again after the next.
    for ending in [Scan::Succeeds, Scan::Fails] {
        model::check(|| {
            let shop = Shop::new();
            let rebuild_twice = || {
                shop.rebuild_with(1, ending, || ());
                shop.rebuild(2);
            };
            model::race(("insert", || shop.insert()), ("rebuild, rebuild", rebuild_twice));
            shop.assert_has_apple();
        });
    }
}

#[check]
fn overlapping_rebuilds_lose_no_write() {
    model::check(|| {
        let shop = Shop::new();
        let rebuild = |seed| {
            let has_scanned = Cell::new(false);
            shop.rebuild_with(seed, Scan::Succeeds, || has_scanned.set(true));
            assert!(has_scanned.get(), "A rebuild returned Ok, but never called its scan.");
        };
        model::race(("rebuild", || rebuild(1)), ("another rebuild", || rebuild(2)));
    });
    for ending in [Scan::Succeeds, Scan::Fails] {
        Model::default().check_large(|| {
            let shop = Shop::new();
            let (scanned, has_scanned) = mpsc::channel();
            let insert = || {
                has_scanned.recv().unwrap();
                shop.insert();
            };
            model::race3(
                ("rebuild", || shop.rebuild_with(1, ending, || scanned.send(()).unwrap())),
                ("another rebuild", || shop.rebuild(2)),
                ("insert, after A's scan", insert),
            );
            shop.assert_has_apple();
        });
    }
}

#[check]
fn writes_go_on_during_the_scan_and_beside_each_other() {
    let twice = |barrier: &Barrier| {
        barrier.wait();
        barrier.wait();
    };
    let between = |barrier: &Barrier, shop: &Shop| {
        barrier.wait();
        shop.insert();
        barrier.wait();
    };
    model::check(|| {
        let (shop, slow) = (Shop::new(), Barrier::new(2));
        model::race(
            ("rebuild, with a slow scan", || shop.rebuild_with(1, Scan::Succeeds, || twice(&slow))),
            ("insert, meanwhile", || between(&slow, &shop)),
        );
    });
    // A second rebuild that waits its turn must not make the writers queue behind it.
    Model::default().check_large(|| {
        let (shop, slow) = (Shop::new(), Barrier::new(2));
        let once_scanning = |call: &dyn Fn()| {
            model::settle();
            call();
        };
        model::race3(
            ("rebuild, with a slow scan", || shop.rebuild_with(1, Scan::Succeeds, || twice(&slow))),
            ("another rebuild", || once_scanning(&|| shop.rebuild(2))),
            ("insert, meanwhile", || once_scanning(&|| between(&slow, &shop))),
        );
    });
    let overtake_a_slow_commit = |shop: &Shop, insert: &str| {
        let slow = Barrier::new(2);
        model::race(
            (&format!("{insert}, with a slow commit"), || {
                shop.filter.insert(b"pear", || twice(&slow))
            }),
            ("insert, meanwhile", || between(&slow, shop)),
        );
    };
    model::check(|| overtake_a_slow_commit(&Shop::new(), "insert"));
    model::check(|| {
        let shop = Shop::new();
        shop.rebuild_with(1, Scan::Succeeds, || {
            overtake_a_slow_commit(&shop, "insert during a scan")
        });
    });
}

#[check]
fn lookups_never_wait_and_never_miss() {
    for seed in [0, 1] {
        model::check(|| {
            let shop = Shop::new();
            shop.insert();
            let look = || {
                shop.assert_has_apple();
                let found = shop.filter.contains(b"pear");
                assert!(!found, "\"pear\" is in neither filter, but is reported present.");
            };
            model::while_suspended(("rebuild", || shop.rebuild(seed)), ("contains", look));
        });
    }
}
