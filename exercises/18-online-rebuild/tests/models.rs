use bloom_filter::{BloomFilter, Params};
use model::sync::{Barrier, Mutex};
use modelled::RebuildableFilter;
use testkit::check;

/// A store with room for one row, and its filter.
struct Shop {
    has_apple: Mutex<bool>,
    filter: RebuildableFilter,
}

fn one_word(seed: u64) -> Params {
    Params::new(64, 1, seed).unwrap()
}

impl Shop {
    fn new() -> Self {
        let filter = RebuildableFilter::new(BloomFilter::new(one_word(0)).into());
        Self { has_apple: Mutex::new(false), filter }
    }

    fn insert(&self) {
        self.filter.insert(b"apple", || {
            let mut has_apple = self.has_apple.lock().unwrap();
            model::note("commits \"apple\"");
            *has_apple = true;
        });
    }

    /// Calls `after_reading` when the scan has passed the row's place.
    fn rebuild_with(&self, seed: u64, after_reading: impl Fn()) {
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
            Ok::<(), ()>(())
        };
        self.filter.rebuild(one_word(seed), scan).unwrap();
    }

    fn rebuild(&self, seed: u64) {
        self.rebuild_with(seed, || ());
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
    // Into the same shape, which tempts a rebuild in place, and into another.
    for seed in [0, 1] {
        model::check(|| {
            let shop = Shop::new();
            let insert = || {
                shop.insert();
                shop.assert_has_apple();
            };
            let rebuild = || {
                shop.rebuild(seed);
                if *shop.has_apple.lock().unwrap() {
                    shop.assert_has_apple();
                }
            };
            model::race(("insert, contains", insert), ("rebuild, contains", rebuild));
            shop.assert_has_apple();
        });
    }
}

#[check]
fn overlapping_rebuilds_lose_no_write() {
    model::check(|| {
        let shop = Shop::new();
        let scanned = Barrier::new(2);
        let meet = || {
            scanned.wait();
        };
        let insert = || {
            meet();
            shop.insert();
        };
        model::race3(
            ("rebuild", || shop.rebuild_with(1, meet)),
            ("another rebuild", || shop.rebuild(2)),
            ("insert, after A's scan", insert),
        );
        shop.assert_has_apple();
    });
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
            ("rebuild, with a slow scan", || shop.rebuild_with(1, || twice(&slow))),
            ("insert, meanwhile", || between(&slow, &shop)),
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
        shop.rebuild_with(1, || overtake_a_slow_commit(&shop, "insert during a scan"));
    });
}

#[check]
fn lookups_never_wait_and_never_miss() {
    for seed in [0, 1] {
        model::check(|| {
            let shop = Shop::new();
            shop.insert();
            model::while_suspended(
                ("rebuild", || shop.rebuild(seed)),
                ("contains", || shop.assert_has_apple()),
            );
        });
    }
}
