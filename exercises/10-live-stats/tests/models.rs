use std::num::NonZeroU64;

use model::Model;
use model::sync::Barrier;
use modelled::{Counts, Stats};
use testkit::check;

#[check]
fn racing_lookups_are_all_counted_and_sampled_once() {
    for (answer, every, expected) in [
        (false, 1, Counts { misses: 2, ..Counts::default() }),
        (true, 1, Counts { hits: 2, misses: 0, confirmed: 2, false_positives: 2 }),
        (true, 2, Counts { hits: 2, misses: 0, confirmed: 1, false_positives: 1 }),
    ] {
        model::check(|| {
            let stats = Stats::new(NonZeroU64::new(every).unwrap());
            let label = if answer { "record a false positive" } else { "record a miss" };
            let lookup = (label, || stats.record(answer, || Some(false)));
            model::race(lookup, lookup);
            let counts = stats.counts();
            assert!(
                counts == expected,
                "With one hit in {every} sampled, the counts should be\n{expected:?}, not\n{counts:?}."
            );
        });
    }
    for answer in [false, true] {
        model::check(|| {
            let (stats, mut calls) = (Stats::new(NonZeroU64::MIN), 1);
            let record = || stats.record(answer, || Some(false));
            let rival = |_| {
                record();
                calls += 1;
            };
            model::chase(("record", record), ("records before each of A's steps", rival));
            let expected = match answer {
                false => Counts { misses: calls, ..Counts::default() },
                true => Counts { hits: calls, misses: 0, confirmed: calls, false_positives: calls },
            };
            let counts = stats.counts();
            assert!(counts == expected, "The counts should be\n{expected:?}, not\n{counts:?}.");
        });
    }
}

#[track_caller]
fn assert_possible(counts: Counts) {
    assert!(
        counts.false_positives <= counts.confirmed && counts.confirmed <= counts.hits,
        "The reader saw {counts:?}, which was never true."
    );
}

#[check]
fn a_reader_never_sees_a_part_larger_than_its_whole() {
    for (label, is_member) in [("record a false positive", false), ("record a member", true)] {
        model::check(|| {
            let stats = Stats::new(NonZeroU64::MIN);
            let ((), counts) = model::race(
                (label, || stats.record(true, || Some(is_member))),
                ("counts()", || stats.counts()),
            );
            assert_possible(counts);
        });
    }
    // Two writers can cancel each other's sign that a write is under way. A right reader that
    // retries has more schedules than any search could try, so only a failing one counts.
    Model { max_schedules: 500, ..Model::default() }.sample(|| {
        let stats = Stats::new(NonZeroU64::MIN);
        let writer = ("record a false positive", || stats.record(true, || Some(false)));
        let ((), (), counts) = model::race3(writer, writer, ("counts()", || stats.counts()));
        assert_possible(counts);
    });
    model::check(|| {
        let stats = Stats::new(NonZeroU64::MIN);
        assert_possible(model::chase(
            ("counts()", || stats.counts()),
            ("records before each of A's steps", |_| stats.record(true, || Some(false))),
        ));
    });
}

#[check]
fn a_slow_confirmation_holds_up_nobody() {
    model::check(|| {
        let (stats, slow) = (Stats::new(NonZeroU64::MIN), Barrier::new(2));
        let ask_slowly = || {
            slow.wait();
            slow.wait();
            Some(true)
        };
        let meanwhile = || {
            slow.wait();
            stats.record(true, || Some(false));
            stats.record(false, || None);
            stats.counts();
            slow.wait();
        };
        model::race(
            ("record, with a slow is_member", || stats.record(true, ask_slowly)),
            ("record and counts, meanwhile", meanwhile),
        );
    });
}
