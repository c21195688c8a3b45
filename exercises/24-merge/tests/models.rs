use bloom_filter::{BloomFilter, Params};
use modelled::merge_into;
use testkit::check;

/// One word, in which each of the keys below has a bit of its own.
fn holding(key: &str) -> BloomFilter {
    let mut filter = BloomFilter::new(Params::new(64, 1, 0).unwrap());
    filter.insert(key.as_bytes());
    filter
}

#[check]
fn a_merge_loses_nothing_that_races_it() {
    for (rival, is_merge) in [(r#"insert("pear")"#, false), (r#"merge {"pear"}"#, true)] {
        model::check(|| {
            let live = holding("plum").into();
            let merge = |key| merge_into(&live, &holding(key)).expect("the shapes are equal");
            model::race(
                (r#"merge {"apple"}"#, || merge("apple")),
                (rival, || if is_merge { merge("pear") } else { live.insert(b"pear") }),
            );
            for key in ["apple", "pear", "plum"] {
                assert!(live.contains(key.as_bytes()), "{key:?} was added but is reported absent.");
            }
        });
    }
}

#[check]
fn a_merge_never_hides_an_earlier_key() {
    model::check(|| {
        let live = holding("pear").into();
        let (_, found) = model::race(
            (r#"merge {"apple"}"#, || merge_into(&live, &holding("apple"))),
            (r#"contains("pear")"#, || live.contains(b"pear")),
        );
        assert!(found, "\"pear\" was there before the merge began, but is reported absent.");
    });
}
