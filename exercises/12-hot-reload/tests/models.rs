use bloom_filter::{BloomFilter, Params};
use bloom_snapshot::encode;
use modelled::ReloadableFilter;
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
            let (reloaded, found) = model::race(
                ("reload", || filter.reload(&snapshot)),
                (r#"contains("apple")"#, || filter.contains(b"apple")),
            );
            assert!(found, "\"apple\" is in the old filter and the new, but is reported absent.");
            reloaded.expect("the snapshot is sound");
            assert!(
                filter.contains(b"pear"),
                "The reload has returned, but its \"pear\" is absent."
            );
        });
    }
}

#[check]
fn a_stalled_reload_holds_up_no_lookup() {
    let snapshot = encode(&holding(&["apple"], 64, 2));
    model::check(|| {
        let filter = ReloadableFilter::new(holding(&["apple"], 64, 1).into());
        model::while_suspended(
            ("reload", || filter.reload(&snapshot).is_ok()),
            (r#"contains("apple")"#, || filter.contains(b"apple")),
        );
    });
}
