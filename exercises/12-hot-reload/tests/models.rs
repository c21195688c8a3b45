use std::sync::Arc;

use bloom_filter::{BloomFilter, Params};
use bloom_snapshot::encode;
use modelled::{ReloadableFilter, SwapCell};
use testkit::check;

fn holding(keys: &[&str], bits: u64, seed: u64) -> BloomFilter {
    let mut filter = BloomFilter::new(Params::new(bits, 2, seed).unwrap());
    keys.iter().for_each(|key| filter.insert(key.as_bytes()));
    filter
}

#[check]
fn a_key_in_both_filters_is_found_throughout() {
    for (bits, seed) in [(64, 1), (128, 2)] {
        let snapshot = encode(&holding(&["apple", "pear"], bits, seed));
        model::check(|| {
            let filter = ReloadableFilter::new(holding(&["apple"], 64, 1).into());
            let (reloaded, [found, found_fig]) = model::race(
                ("reload", || filter.reload(&snapshot)),
                (r#"contains("apple"), contains("fig")"#, || {
                    ["apple", "fig"].map(|key| filter.contains(key.as_bytes()))
                }),
            );
            assert!(!found_fig, "\"fig\" is in neither filter, but is reported present.");
            assert!(found, "\"apple\" is in the old filter and the new, but is reported absent.");
            reloaded.expect("the snapshot is sound");
            assert!(
                filter.contains(b"pear"),
                "The reload has returned, but its \"pear\" is absent."
            );
        });
    }
    let snapshots = [1, 2].map(|seed| encode(&holding(&["apple"], 64, seed)));
    model::check(|| {
        let filter = ReloadableFilter::new(holding(&["apple"], 64, 0).into());
        let mut snapshots = snapshots.iter().cycle();
        let found = model::chase(
            (r#"contains("apple")"#, || filter.contains(b"apple")),
            ("reloads before each of A's steps", |_| {
                _ = snapshots.next().map(|it| filter.reload(it))
            }),
        );
        assert!(found, "\"apple\" is in every one of the filters, but is reported absent.");
    });
}

#[check]
fn a_stalled_call_holds_up_no_other() {
    let snapshot = encode(&holding(&["apple"], 64, 2));
    type Call<'a> = &'a (dyn Fn(&ReloadableFilter) + Sync);
    let calls: [(_, Call); 3] = [
        ("reload", &|filter| filter.reload(&snapshot).expect("the snapshot is sound")),
        (r#"contains("apple")"#, &|filter| _ = filter.contains(b"apple")),
        (r#"insert("pear")"#, &|filter| filter.insert(b"pear")),
    ];
    for (stalled, stalled_call) in calls {
        for (other, other_call) in calls {
            model::check(|| {
                let filter = ReloadableFilter::new(holding(&["apple"], 64, 1).into());
                model::while_suspended(
                    (stalled, || stalled_call(&filter)),
                    (other, || other_call(&filter)),
                );
            });
        }
    }
}

#[check]
fn racing_replacements_each_take_effect() {
    model::check(|| {
        let cell = SwapCell::new(0);
        let (first, second) = model::race(
            ("replace(1)", || *cell.replace(Arc::new(1))),
            ("replace(2)", || *cell.replace(Arc::new(2))),
        );
        let last = *cell.get();
        assert!(
            matches!((first, second, last), (0, 1, 2) | (2, 0, 1)),
            "The cell held 0. replace(1) returned {first}, replace(2) returned {second}, and it \
             now holds {last}.\nThe later call should return what the earlier one put in."
        );
    });
    let snapshot = encode(&holding(&["pear"], 64, 1));
    model::check(|| {
        let filter = ReloadableFilter::new(holding(&[], 64, 1).into());
        let reload = (r#"reload {"pear"}, contains"#, || {
            filter.reload(&snapshot).expect("the snapshot is sound");
            assert!(filter.contains(b"pear"), "A reload has returned, but its \"pear\" is absent.");
        });
        model::race(reload, reload);
    });
}

#[check]
fn an_insert_undoes_no_other_write() {
    let snapshot = encode(&holding(&["pear"], 64, 1));
    for (rival, is_reload) in [(r#"reload {"pear"}"#, true), (r#"insert("pear")"#, false)] {
        model::check(|| {
            let filter = ReloadableFilter::new(holding(&[], 64, 1).into());
            let bring_pear = || match is_reload {
                true => filter.reload(&snapshot).expect("the snapshot is sound"),
                false => filter.insert(b"pear"),
            };
            model::race((r#"insert("apple")"#, || filter.insert(b"apple")), (rival, bring_pear));
            assert!(filter.contains(b"pear"), "{rival} has returned, but \"pear\" is absent.");
            assert!(
                is_reload || filter.contains(b"apple"),
                "\"apple\" was inserted but is reported absent."
            );
        });
    }
}
