use bloom_filter::Params;
use modelled::DecayingFilter;
use testkit::check;

/// A filter that holds "old", and where that key's one bit is. "new" has another bit of the word.
fn filter() -> (DecayingFilter, u64) {
    let params = Params::new(16, 1, 0).unwrap();
    let filter = DecayingFilter::new(params);
    filter.insert(b"old");
    (filter, params.positions(b"old").next().unwrap())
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
        model::while_suspended(
            ("clear(old's bit)", || filter.clear([old])),
            ("insert(new)", || filter.insert(b"new")),
        );
    });
}
