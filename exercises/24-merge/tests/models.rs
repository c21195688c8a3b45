use bloom_filter::{BloomFilter, Params};
use model::sync::atomic::AtomicU64;
use model::sync::atomic::Ordering::SeqCst;
use modelled::{merge_into, or_words};
use testkit::{check, crowd_around, keys, one_by_one};

/// One word, in which each of the keys below has a bit of its own.
fn holding(key: &str) -> BloomFilter {
    let mut filter = BloomFilter::new(Params::new(64, 1, 0).unwrap());
    filter.insert(key.as_bytes());
    filter
}

const WORDS: [u64; 2] = [0b11, 0b01];

/// Some of the bits of [`WORDS`], or all, so that finding one of them set says nothing of the rest.
const OVERLAPPING: [[u64; 2]; 3] = [[0b01, 0], [0b11, 0], WORDS];

/// Races a merge of [`WORDS`], which calls `then` when it has returned, with one of `rivals`.
fn or_words_against(rivals: [u64; 2], then: fn(&[AtomicU64; 2])) -> [AtomicU64; 2] {
    let live = [0; 2].map(AtomicU64::new);
    let merge = || {
        or_words(&live, WORDS);
        then(&live);
    };
    model::race(
        (&format!("or_words({WORDS:?})"), merge),
        (&format!("or_words({rivals:?})"), || or_words(&live, rivals)),
    );
    live
}

fn assert_has_words(live: &[AtomicU64; 2]) {
    let words = live.each_ref().map(|word| word.load(SeqCst));
    assert!(words == WORDS, "or_words({WORDS:?}) has returned, but the words are {words:?}.");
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
    for rivals in OVERLAPPING {
        model::check(|| assert_has_words(&or_words_against(rivals, |_| ())));
    }
    let params = holding("plum").params();
    let crowd = crowd_around(b"apple", &|key| params.positions(key).sum());
    model::check(|| {
        let live = BloomFilter::new(params).into();
        model::chase(
            (r#"merge {"apple"}"#, || merge_into(&live, &holding("apple")).is_ok()),
            one_by_one(&crowd, |key| live.insert(key)),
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
    for rivals in OVERLAPPING {
        model::check(|| _ = or_words_against(rivals, assert_has_words));
    }
}

#[check]
fn a_merge_leaves_alone_the_words_that_gain_nothing() {
    let mut theirs = BloomFilter::new(Params::new(64 * 64, 4, 0).unwrap());
    keys("k", 200).iter().for_each(|key| theirs.insert(key));
    let mut ours = theirs.clone();
    keys("more", 200).iter().for_each(|key| ours.insert(key));
    let mut with_news = theirs.words().to_vec();
    with_news[32] = 1 << ours.words()[32].trailing_ones();
    let with_news = BloomFilter::from_words(theirs.params(), with_news).unwrap();
    for (theirs, news) in [(theirs, "none"), (with_news, "one")] {
        model::check(|| {
            let live = ours.clone().into();
            let writes =
                model::writes_during(|| merge_into(&live, &theirs).expect("the shapes are equal"));
            // A few are allowed, for a count of merges perhaps.
            assert!(
                writes < 8,
                "The merge brought a new bit to {news} of 64 words, yet wrote {writes} times."
            );
        });
    }
}
