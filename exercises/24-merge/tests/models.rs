use bloom_filter::{BloomFilter, Params};
use modelled::merge_into;
use testkit::{check, crowd_around, keys};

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
    model::check(|| {
        let live = holding("plum").into();
        let merge = (r#"merge {"apple"}"#, || merge_into(&live, &holding("apple")));
        let _ = model::race(merge, merge);
        assert!(live.contains(b"apple"), "\"apple\" was merged twice but is reported absent.");
    });
    let params = holding("plum").params();
    let crowd = crowd_around(b"apple", &|key| params.positions(key).sum());
    model::check(|| {
        let (live, mut crowd) = (BloomFilter::new(params).into(), crowd.iter());
        model::chase(
            (r#"merge {"apple"}"#, || merge_into(&live, &holding("apple")).is_ok()),
            ("inserts before each of A's steps", |_| _ = crowd.next().map(|key| live.insert(key))),
        );
        assert!(live.contains(b"apple"), "\"apple\" is absent: the merge gave up on a busy word.");
    });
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

#[check]
fn a_merge_leaves_alone_the_words_that_gain_nothing() {
    let mut theirs = BloomFilter::new(Params::new(64 * 64, 4, 0).unwrap());
    keys("k", 200).iter().for_each(|key| theirs.insert(key));
    let mut ours = theirs.clone();
    keys("more", 200).iter().for_each(|key| ours.insert(key));
    model::check(|| {
        let live = ours.clone().into();
        let writes =
            model::writes_during(|| merge_into(&live, &theirs).expect("the shapes are equal"));
        // A few are allowed, for a count of merges perhaps.
        assert!(
            writes < 8,
            "The merge brought no new bit to any of 64 words, yet wrote {writes} times."
        );
    });
}
