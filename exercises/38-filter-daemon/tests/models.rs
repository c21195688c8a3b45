#[path = "paper.rs"]
mod paper;

use model::sync::Barrier;
use model::{Model, NextStep};
use paper::{Paper, add, assert_is_stored, durable};
use testkit::check;

#[check]
fn no_answer_runs_ahead_of_the_log() {
    for (second, failing_append) in
        [("apple", None), ("pear", None), ("apple", Some(1)), ("pear", Some(1))]
    {
        model::check(|| {
            let durable = durable(Paper { failing_append, ..Paper::default() });
            let client = |key: &str| {
                if durable.filter().contains(key) {
                    assert_is_stored(&durable, key, "is reported present");
                }
                if durable.add(&[key.as_bytes()]).is_ok() {
                    assert_is_stored(&durable, key, "was acknowledged");
                    assert!(
                        durable.filter().contains(key),
                        "{key:?} was acknowledged but is absent."
                    );
                }
            };
            model::race(
                (r#"check, add "apple""#, || client("apple")),
                (&format!("check, add {second:?}"), || client(second)),
            );
        });
    }
}

#[check]
fn one_of_two_racing_callers_finds_a_key_missing() {
    model::check(|| {
        let durable = durable(Paper::default());
        let caller = (r#"add("apple")"#, || add(&durable, "apple"));
        let (first, second) = model::race(caller, caller);
        assert!(first + second == 1, "{} callers were told MISSING.", first + second);
    });
}

#[check]
fn a_checkpoint_trims_only_what_it_has_saved() {
    model::check(|| {
        let durable = durable(Paper::default());
        durable.checkpoint().unwrap();
        let is_saved = durable.journal().stored.lock().unwrap().snapshot.is_some();
        assert!(!is_saved, "The log is empty, but the checkpoint saved a snapshot.");
    });
    model::check(|| {
        let durable = durable(Paper::default());
        add(&durable, "pear");
        let add_and_save = || {
            add(&durable, "apple");
            assert_is_stored(&durable, "apple", "was acknowledged");
            durable.checkpoint().unwrap();
            let is_trimmed = durable.journal().stored.lock().unwrap().log.is_empty();
            assert!(
                is_trimmed,
                "The checkpoint has returned, but earlier keys are still in the log."
            );
        };
        model::race(
            ("add, checkpoint", add_and_save),
            ("checkpoint", || durable.checkpoint().unwrap()),
        );
        for key in ["apple", "pear"] {
            assert_is_stored(&durable, key, "was acknowledged");
        }
    });
    model::check(|| {
        let durable = durable(Paper::default());
        add(&durable, "pear");
        model::race(
            ("add", || add(&durable, "apple")),
            ("checkpoint", || durable.checkpoint().unwrap()),
        );
        assert_is_stored(&durable, "apple", "was acknowledged");
    });
}

#[check]
fn adds_go_on_during_a_save() {
    model::check(|| {
        let durable = durable(Paper { slow_save: Some(Barrier::new(2)), ..Paper::default() });
        add(&durable, "pear");
        let meanwhile = || {
            let save = durable.journal().slow_save.as_ref().unwrap();
            save.wait();
            add(&durable, "apple");
            save.wait();
        };
        model::race(("a slow checkpoint", || durable.checkpoint().unwrap()), ("add", meanwhile));
    });
    model::check(|| {
        let (durable, mut is_added) = (durable(Paper::default()), false);
        add(&durable, "pear");
        let meanwhile = |next: NextStep| {
            let is_about_to_copy = || next.meets(|| _ = durable.filter().contains("pear"));
            if !is_added && is_about_to_copy() {
                is_added = add(&durable, "apple") > 0;
                assert!(is_about_to_copy(), "An add had to wait until the bits were copied.");
            }
        };
        model::chase(("checkpoint", || durable.checkpoint().unwrap()), ("add", meanwhile));
    });
}

#[check]
fn waiting_callers_share_an_append_and_its_fate() {
    for (last, failing_append) in [("pear", None), ("kiwi", None), ("kiwi", Some(2))] {
        // Three callers have too many schedules to try them all.
        Model { max_preemptions: Some(1), ..Model::default() }.check(|| {
            let durable =
                durable(Paper { is_slow: true.into(), failing_append, ..Paper::default() });
            let latecomer = |key: &str| {
                model::settle();
                let missing = durable.add(&[key.as_bytes()]).ok();
                if missing.is_some() {
                    assert_is_stored(&durable, key, "was acknowledged");
                    assert!(
                        durable.filter().contains(key),
                        "{key:?} was acknowledged but is absent."
                    );
                }
                missing
            };
            let (_, second, third) = model::race3(
                (r#"add("apple")"#, || add(&durable, "apple")),
                (r#"add("pear"), meanwhile"#, || latecomer("pear")),
                (&format!("add({last:?}), meanwhile"), || latecomer(last)),
            );
            let appends = durable.journal().stored.lock().unwrap().appends;
            assert!(
                appends == 2,
                "Two callers arrived during an append, so one more should do. There were {appends} in all."
            );
            if failing_append.is_none() {
                let (Some(second), Some(third)) = (second, third) else {
                    panic!("The append succeeded, but an add that shared it failed.");
                };
                let (found, new) = (second + third, if last == "pear" { 1 } else { 2 });
                assert!(
                    found == new,
                    "B and C found {found} keys missing between them, not {new}."
                );
            }
        });
    }
    // One caller's next add succeeds before the other has heard that their shared append failed.
    Model { max_preemptions: Some(1), ..Model::default() }.check(|| {
        let durable =
            durable(Paper { is_slow: true.into(), failing_append: Some(2), ..Paper::default() });
        let hasty = || {
            model::settle();
            for key in ["pear", "plum"] {
                _ = durable.add(&[key.as_bytes()]);
            }
        };
        let slow = || {
            model::settle();
            if durable.add(&[b"kiwi"]).is_ok() {
                assert_is_stored(&durable, "kiwi", "was acknowledged");
            }
        };
        model::race3(
            (r#"add("apple")"#, || add(&durable, "apple")),
            (r#"add("pear"), add("plum")"#, hasty),
            (r#"add("kiwi")"#, slow),
        );
    });
    // It takes a third follower to be left asleep, so the check's own thread leads.
    Model { max_preemptions: Some(0), ..Model::default() }.check(|| {
        let durable = &durable(Paper { is_slow: true.into(), ..Paper::default() });
        model::thread::scope(|scope| {
            for key in ["pear", "kiwi", "kiwi"] {
                scope.spawn(move || {
                    model::settle();
                    add(durable, key)
                });
            }
            add(durable, "apple");
        });
    });
}
