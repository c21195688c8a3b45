use bloom_filter::Params;
use modelled::DecayingFilter;
use testkit::check;

fn params() -> Params {
    Params::new(16, 1, 0).unwrap()
}

fn bit_of(key: &[u8]) -> u64 {
    params().positions(key).next().unwrap()
}

/// A filter that holds "old", and where that key's one bit is. "new" has another bit of the word.
fn filter() -> (DecayingFilter, u64) {
    let filter = DecayingFilter::new(params());
    filter.insert(b"old");
    (filter, bit_of(b"old"))
}

#[check]
fn a_tick_clears_its_own_bits_and_no_others() {
    model::check(|| {
        let (filter, old) = filter();
        model::race(
            ("clear(old's bit)", || filter.clear([old])),
            ("insert(new)", || filter.insert(b"new")),
        );
        assert!(filter.contains(b"new"), "\"new\" is gone, though its bit was not chosen.");
        assert!(!filter.contains(b"old"), "\"old\" is still there, though its bit was chosen.");
    });
    model::check(|| {
        let (filter, old) = filter();
        filter.insert(b"new");
        let ((), found) = model::race(
            ("clear(old's bit)", || filter.clear([old])),
            ("contains(new)", || filter.contains(b"new")),
        );
        assert!(found, "\"new\" was gone for a moment, though its bit was not chosen.");
    });
    model::check(|| {
        let (filter, old) = filter();
        filter.insert(b"new");
        model::race(
            ("clear(old's bit)", || filter.clear([old])),
            ("clear(new's bit)", || filter.clear([bit_of(b"new")])),
        );
        for key in ["old", "new"] {
            assert!(
                !filter.contains(key.as_bytes()),
                "{key:?} is still there, though its bit was chosen."
            );
        }
    });
    model::check(|| {
        let (filter, old) = filter();
        let come_or_go = |_| match filter.contains(b"new") {
            true => filter.clear([bit_of(b"new")]),
            false => filter.insert(b"new"),
        };
        model::chase(
            ("clear(old's bit)", || filter.clear([old])),
            ("changes new's bit before each of A's steps", come_or_go),
        );
        assert!(
            !filter.contains(b"old"),
            "\"old\" is still there: the tick gave up on a busy word."
        );
    });
}

#[check]
fn two_ticks_that_choose_one_bit_leave_it_clear() {
    model::check(|| {
        let (filter, old) = filter();
        filter.insert(b"new");
        let tick = ("clear(old's bit)", || filter.clear([old]));
        model::race(tick, tick);
        assert!(
            !filter.contains(b"old"),
            "\"old\" is still there, though both ticks chose its bit."
        );
        assert!(filter.contains(b"new"), "\"new\" is gone, though its bit was not chosen.");
    });
}

#[check]
fn a_suspended_tick_holds_up_nobody() {
    model::check(|| {
        let (filter, old) = filter();
        let insert_and_clear = || {
            filter.insert(b"new");
            filter.clear([bit_of(b"new")]);
        };
        model::while_suspended(
            ("clear(old's bit)", || filter.clear([old])),
            ("insert(new), clear(new's bit)", insert_and_clear),
        );
    });
}
