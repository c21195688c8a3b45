//! Group commit, which takes more threads than a model can try.

use std::collections::BTreeSet;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::time::Duration;
use std::{io, thread};

use bloom_toolkit::Filter;
use subject::{Durable, Journal};
use testkit::{check, on_threads, quoted};

/// A slow log that refuses every other append of several keys.
#[derive(Default)]
struct Moody {
    logged: Mutex<BTreeSet<Vec<u8>>>,
    shared_appends: AtomicUsize,
}

impl Journal for Moody {
    fn append(&self, keys: &[&[u8]]) -> io::Result<()> {
        // This only hastens the end: the callers keep trying until they have met.
        thread::sleep(Duration::from_micros(200));
        if keys.len() > 1 && self.shared_appends.fetch_add(1, SeqCst).is_multiple_of(2) {
            return Err(io::ErrorKind::StorageFull.into());
        }
        self.logged.lock().unwrap().extend(keys.iter().map(|key| key.to_vec()));
        Ok(())
    }

    fn seal(&self) -> io::Result<Vec<String>> {
        Ok(Vec::new())
    }

    fn save(&self, _: &[u8], _: &[String]) -> io::Result<()> {
        Ok(())
    }
}

#[check]
fn waiting_callers_share_an_append_and_its_fate() {
    let filter = Filter::builder(10_000, 1e-12).least_memory().seed(38).build().unwrap();
    let durable = Durable::new(filter, Moody::default());
    let has_shared_enough = (0..500).any(|round| {
        on_threads(8, &|caller| {
            let key = format!("{round}-{caller}").into_bytes();
            let is_acknowledged = durable.add(&[&key]).is_ok();
            let is_logged = durable.journal().logged.lock().unwrap().contains(&key);
            assert!(
                is_logged || !is_acknowledged,
                "{} was acknowledged, but never logged.",
                quoted(&key)
            );
            assert!(is_acknowledged || !is_logged, "{} was logged, but add failed.", quoted(&key));
        });
        durable.journal().shared_appends.load(SeqCst) >= 20
    });
    assert!(has_shared_enough, "Eight callers at a time each had an append to themselves.");
}
