use std::io;
// The real atomic, which the model does not see.
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use model::sync::{Barrier, Mutex};
use model::{Model, NextStep};
use modelled::{Durable, Filter, Journal};
use testkit::check;

#[derive(Default)]
struct Stored {
    /// Each key that is logged, with the number of its segment.
    log: Vec<(u32, Vec<u8>)>,
    segment: u32,
    snapshot: Option<Vec<u8>>,
    appends: usize,
}

#[derive(Default)]
struct Paper {
    stored: Mutex<Stored>,
    /// If there is one, a save waits here twice.
    slow_save: Option<Barrier>,
    /// The number of the append that fails, if one does. They count from 1.
    failing_append: Option<usize>,
    /// If so, the first append lasts until the other callers have arrived and are waiting.
    is_slow: AtomicBool,
}

impl Journal for Paper {
    fn append(&self, keys: &[&[u8]]) -> io::Result<()> {
        if self.is_slow.swap(false, Relaxed) {
            model::note("a slow append begins");
            // Once to let them start, and once more for them to queue.
            model::settle();
            model::settle();
        }
        let stored = &mut *self.stored.lock().unwrap();
        stored.appends += 1;
        if self.failing_append == Some(stored.appends) {
            model::note("the append fails");
            return Err(io::ErrorKind::StorageFull.into());
        }
        model::note(format!("logs {:?}", keys.join(&b' ').escape_ascii().to_string()));
        stored.log.extend(keys.iter().map(|key| (stored.segment, key.to_vec())));
        Ok(())
    }

    fn seal(&self) -> io::Result<Vec<String>> {
        let mut stored = self.stored.lock().unwrap();
        model::note("seals the log");
        stored.segment += 1;
        Ok(stored.log.iter().map(|(segment, _)| segment.to_string()).collect())
    }

    fn save(&self, snapshot: &[u8], sealed: &[String]) -> io::Result<()> {
        if let Some(barrier) = &self.slow_save {
            barrier.wait();
            barrier.wait();
        }
        let mut stored = self.stored.lock().unwrap();
        model::note("saves, and deletes the sealed log");
        stored.snapshot = Some(snapshot.to_vec());
        stored.log.retain(|(segment, _)| !sealed.contains(&segment.to_string()));
        Ok(())
    }
}

/// One word and one hash. "apple", "pear" and "kiwi" each have a bit of their own.
fn durable(journal: Paper) -> Durable<Paper> {
    Durable::new(Filter::builder(40, 0.5).least_memory().seed(0).build().unwrap(), journal)
}

fn assert_is_stored(durable: &Durable<Paper>, key: &str, because: &str) {
    let stored = durable.journal().stored.lock().unwrap();
    let is_saved =
        |bytes: &Vec<u8>| bloom_toolkit::Filter::from_bytes(bytes).unwrap().contains(key);
    let is_stored = stored.log.iter().any(|(_, logged)| logged == key.as_bytes())
        || stored.snapshot.as_ref().is_some_and(is_saved);
    assert!(is_stored, "{key:?} {because}, but is in neither the log nor the snapshot.");
}

fn add(durable: &Durable<Paper>, key: &str) -> usize {
    durable.add(&[key.as_bytes()]).unwrap()
}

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
