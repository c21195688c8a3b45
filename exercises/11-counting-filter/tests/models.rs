use modelled::CountingFilter;
use testkit::check;

use crate::checks::{low_and_high, one_byte};

/// One byte, whose low counter is at `count`.
fn low_counter_at(count: u8) -> CountingFilter {
    let (filter, [low, _]) = (CountingFilter::new(one_byte()), low_and_high());
    (0..count).for_each(|_| filter.insert(&low));
    filter
}

#[track_caller]
fn assert_counters(filter: &CountingFilter, expected: [u8; 2]) {
    let seen = [0, 1].map(|position| filter.counter(position));
    assert!(
        seen == expected,
        "The low and high counters should be {expected:?}, but are {seen:?}."
    );
}

#[check]
fn racing_changes_to_one_byte_all_count() {
    let [low, high] = &low_and_high();
    for (label, rival, added) in [("insert(low)", low, [1, 0]), ("insert(high)", high, [0, 1])] {
        // An empty counter, and one that is about to be, each tempt a short cut.
        for count in [0, 1, 2] {
            model::check(|| {
                let filter = low_counter_at(count);
                model::race(
                    ("insert(low)", || filter.insert(low)),
                    (label, || filter.insert(rival)),
                );
                assert_counters(&filter, [count + 1 + added[0], added[1]]);
            });
            model::check(|| {
                let filter = low_counter_at(count + 1);
                model::race(
                    ("remove(low)", || filter.remove(low)),
                    (label, || filter.insert(rival)),
                );
                assert_counters(&filter, [count + added[0], added[1]]);
            });
        }
    }
    type Change = fn(&CountingFilter, &[u8]);
    let changes: [(_, Change, _); 2] =
        [("insert(low)", CountingFilter::insert, 3), ("remove(low)", CountingFilter::remove, 1)];
    for (label, change, expected) in changes {
        model::check(|| {
            let filter = low_counter_at(2);
            let mut comings_and_goings = changes.iter().cycle().take(2_500);
            let rival =
                |_| _ = comings_and_goings.next().map(|(_, change, _)| change(&filter, high));
            model::chase(
                (label, || change(&filter, low)),
                ("changes high before each of A's steps", rival),
            );
            assert!(filter.counter(0) == expected, "{label} gave up on a busy byte, and is lost.");
        });
    }
}

#[check]
fn two_inserts_at_fourteen_do_not_carry() {
    let [low, _] = &low_and_high();
    model::check(|| {
        let filter = low_counter_at(14);
        let insert_and_look = ("insert(low), contains(low)", || {
            filter.insert(low);
            filter.contains(low)
        });
        let found = model::race(insert_and_look, insert_and_look);
        assert_counters(&filter, [15, 0]);
        assert!(found == (true, true), "For a moment the counter was zero, and its keys absent.");
    });
}

#[check]
fn a_late_remove_does_not_unsaturate() {
    let [low, _] = &low_and_high();
    model::check(|| {
        let filter = low_counter_at(14);
        model::race(
            ("remove(low)", || filter.remove(low)),
            ("insert(low) twice", || (0..2).for_each(|_| filter.insert(low))),
        );
        assert_counters(&filter, [15, 0]);
    });
}

#[check]
fn two_removes_both_count_and_stop_at_zero() {
    let [low, _] = &low_and_high();
    for count in [2, 1, 0] {
        model::check(|| {
            let filter = low_counter_at(count);
            let remove = ("remove(low)", || filter.remove(low));
            model::race(remove, remove);
            assert_counters(&filter, [0, 0]);
        });
    }
}

#[check]
fn a_suspended_thread_holds_up_nobody() {
    let [low, high] = &low_and_high();
    model::check(|| {
        let filter = low_counter_at(0);
        let visit = |key| {
            filter.insert(key);
            filter.contains(key);
            filter.remove(key);
        };
        model::while_suspended(
            ("insert, contains, remove", || visit(low)),
            ("the same, in the other half", || visit(high)),
        );
    });
}
