use bloom_filter::Params;
use modelled::AtomicFilter;
use testkit::{check, crowd_around, one_by_one};

/// Eight bits, so that every key is in the same word: keys in different words would prove nothing.
/// With one hash, "apple" has bit 5 and "pear" bit 4. With two, "apple" has 5 and 7, "fig" 5 and 3.
fn one_word(hashes: u32) -> AtomicFilter {
    AtomicFilter::new(Params::new(8, hashes, 0).unwrap())
}

#[check]
fn two_inserts_into_one_word_both_survive() {
    for (hashes, first, second) in
        [(1, "apple", "pear"), (2, "apple", "pear"), (2, "apple", "fig"), (2, "apple", "apple")]
    {
        model::check(|| {
            let filter = one_word(hashes);
            model::race(
                (&format!("insert({first:?})"), || filter.insert(first.as_bytes())),
                (&format!("insert({second:?})"), || filter.insert(second.as_bytes())),
            );
            for key in [first, second] {
                assert!(
                    filter.contains(key.as_bytes()),
                    "{key:?} was inserted but is reported absent."
                );
            }
        });
    }
    let params = Params::new(64, 1, 0).unwrap();
    let crowd = crowd_around(b"apple", &|key| params.positions(key).sum());
    model::check(|| {
        let filter = AtomicFilter::new(params);
        model::chase(
            (r#"insert("apple")"#, || filter.insert(b"apple")),
            one_by_one(&crowd, |key| filter.insert(key)),
        );
        assert!(
            filter.contains(b"apple"),
            "\"apple\" is absent: its insert gave up on a busy word."
        );
    });
}

#[check]
fn an_insert_never_hides_an_earlier_key() {
    model::check(|| {
        let filter = one_word(2);
        filter.insert(b"apple");
        let ((), found) = model::race(
            (r#"insert("fig")"#, || filter.insert(b"fig")),
            (r#"contains("apple")"#, || filter.contains(b"apple")),
        );
        assert!(found, "\"apple\" was inserted before both threads began, but is reported absent.");
    });
    model::check(|| {
        let filter = one_word(2);
        let insert_and_look = || {
            filter.insert(b"apple");
            filter.contains(b"apple")
        };
        let ((), found) = model::race(
            (r#"insert("apple")"#, || filter.insert(b"apple")),
            (r#"insert("apple"), contains("apple")"#, insert_and_look),
        );
        assert!(found, "Thread B inserted \"apple\" itself, and then found it absent.");
    });
}

#[check]
fn a_suspended_thread_holds_up_nobody() {
    model::check(|| {
        let filter = one_word(1);
        let use_filter = |key: &[u8]| {
            filter.insert(key);
            filter.contains(key);
        };
        model::while_suspended(
            ("insert, contains", || use_filter(b"apple")),
            ("insert, contains", || use_filter(b"pear")),
        );
    });
}
