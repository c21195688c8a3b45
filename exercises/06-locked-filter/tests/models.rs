use fastbloom::BloomFilter;
use modelled::LockedFilter;
use testkit::{check, quoted};

fn empty_filter() -> LockedFilter {
    LockedFilter::new(BloomFilter::with_num_bits(1_024).seed(&6).hashes(3))
}

type Insert = fn(&LockedFilter, &[u8]);

/// The two ways to add a key.
const INSERTS: [(&str, Insert); 2] = [
    ("insert", LockedFilter::insert),
    ("insert_if_new", |filter, key| {
        assert!(
            filter.insert_if_new(key),
            "{} is new, but `insert_if_new` said false.",
            quoted(key)
        );
    }),
];

#[check]
fn racing_inserts_both_survive() {
    for (name, insert) in INSERTS {
        model::check(|| {
            let filter = empty_filter();
            model::race(
                (r#"insert("apple")"#, || filter.insert(b"apple")),
                (&format!(r#"{name}("pear")"#), || insert(&filter, b"pear")),
            );
            for key in ["apple", "pear"] {
                assert!(
                    filter.contains(key.as_bytes()),
                    "{key:?} was inserted but is reported absent."
                );
            }
        });
    }
}

#[check]
fn a_lookup_that_meets_an_insert_still_answers_truly() {
    for (name, insert) in INSERTS {
        for (key, is_member) in [("apple", true), ("fig", false)] {
            model::check(|| {
                let filter = empty_filter();
                filter.insert(b"apple");
                let ((), answer) = model::race(
                    (&format!(r#"{name}("pear")"#), || insert(&filter, b"pear")),
                    (&format!("contains({key:?})"), || filter.contains(key.as_bytes())),
                );
                assert!(
                    answer == is_member,
                    "The filter already held \"apple\", and for {key:?} it said {answer}."
                );
                assert!(filter.contains(b"pear"), "\"pear\" was inserted but is reported absent.");
            });
        }
    }
}

#[check]
fn readers_share_the_lock() {
    model::check(|| {
        let filter = empty_filter();
        model::while_suspended(
            (r#"contains("apple")"#, || filter.contains(b"apple")),
            (r#"contains("pear")"#, || filter.contains(b"pear")),
        );
    });
}

#[check]
fn exactly_one_racer_finds_a_key_new() {
    model::check(|| {
        let filter = empty_filter();
        let offer = (r#"insert_if_new("apple")"#, || filter.insert_if_new(b"apple"));
        let (first, second) = model::race(offer, offer);
        assert!(!(first && second), "Both threads were told that \"apple\" is new.");
        assert!(first || second, "Neither thread was told that \"apple\" is new.");
    });
    model::check(|| {
        let filter = empty_filter();
        let answers = model::race(
            (r#"insert_if_new("apple")"#, || filter.insert_if_new(b"apple")),
            (r#"insert_if_new("pear")"#, || filter.insert_if_new(b"pear")),
        );
        assert!(answers == (true, true), "Both keys are new, but the answers were {answers:?}.");
        assert!(
            filter.contains(b"apple") && filter.contains(b"pear"),
            "A new key is reported absent."
        );
    });
}
