//! A journal in memory for the models, which can be slow or fail.

use std::io;
// The real atomic, which the model does not see.
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use model::sync::{Barrier, Mutex};
use modelled::{Durable, Filter, Journal};

#[derive(Default)]
pub struct Stored {
    /// Each key that is logged, with the number of its segment.
    pub log: Vec<(u32, Vec<u8>)>,
    segment: u32,
    pub snapshot: Option<Vec<u8>>,
    pub appends: usize,
}

#[derive(Default)]
pub struct Paper {
    pub stored: Mutex<Stored>,
    /// If there is one, a save waits here twice.
    pub slow_save: Option<Barrier>,
    /// The number of the append that fails, if one does. They count from 1.
    pub failing_append: Option<usize>,
    /// If so, the first append lasts until the other callers have arrived and are waiting.
    pub is_slow: AtomicBool,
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
pub fn durable(journal: Paper) -> Durable<Paper> {
    Durable::new(Filter::builder(40, 0.5).least_memory().seed(0).build().unwrap(), journal)
}

pub fn assert_is_stored(durable: &Durable<Paper>, key: &str, because: &str) {
    let stored = durable.journal().stored.lock().unwrap();
    let is_saved =
        |bytes: &Vec<u8>| bloom_toolkit::Filter::from_bytes(bytes).unwrap().contains(key);
    let is_stored = stored.log.iter().any(|(_, logged)| logged == key.as_bytes())
        || stored.snapshot.as_ref().is_some_and(is_saved);
    assert!(is_stored, "{key:?} {because}, but is in neither the log nor the snapshot.");
}

pub fn add(durable: &Durable<Paper>, key: &str) -> usize {
    durable.add(&[key.as_bytes()]).unwrap()
}
