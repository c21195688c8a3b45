use std::io;

use model::sync::{Barrier, Mutex};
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
    /// If so, the first append fails.
    fails_once: bool,
}

impl Journal for Paper {
    fn append(&self, keys: &[&[u8]]) -> io::Result<()> {
        let stored = &mut *self.stored.lock().unwrap();
        stored.appends += 1;
        if self.fails_once && stored.appends == 1 {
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
    for (second, fails_once) in [("apple", false), ("pear", false), ("apple", true), ("pear", true)]
    {
        model::check(|| {
            let durable = durable(Paper { fails_once, ..Paper::default() });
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
        add(&durable, "pear");
        let add_and_save = || {
            add(&durable, "apple");
            assert_is_stored(&durable, "apple", "was acknowledged");
            durable.checkpoint().unwrap();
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
}
