//! When a key may be acknowledged. The model builds this file alone, so it cannot use `crate::`.

use std::sync::{Arc, OnceLock};
use std::{io, mem};

pub use bloom_toolkit::Filter;
use parking_lot::{Condvar, Mutex, MutexGuard};

/// A snapshot, and a log of the keys that it may lack. The log is a series of segments.
pub trait Journal: Sync {
    /// Logs `keys`. Once it returns `Ok` they survive a power cut. Slow, however few they are.
    fn append(&self, keys: &[&[u8]]) -> io::Result<()>;

    /// Names every segment so far. Later appends go to a new one.
    fn seal(&self) -> io::Result<Vec<String>>;

    /// Replaces the snapshot, then deletes the `sealed` segments, whose keys it must hold. Very
    /// slow. It may run beside an append, but not beside another save.
    fn save(&self, snapshot: &[u8], sealed: &[String]) -> io::Result<()>;
}

/// A filter that never shows a key which a power cut could take back. It starts no thread of its
/// own: the callers do the work.
pub struct Durable<J> {
    filter: Filter,
    journal: J,
    queue: Mutex<Queue>,
    /// Signalled when a leader has finished.
    group_done: Condvar,
    /// Held from a group's append until its last bit is set. Whoever holds it sees a filter with
    /// every key of the log.
    committing: Mutex<()>,
    /// Held for a whole checkpoint, so that an older snapshot cannot replace a newer one.
    saving: Mutex<()>,
}

#[derive(Default)]
struct Queue {
    /// The next group.
    waiting: Vec<Arc<Add>>,
    has_leader: bool,
}

struct Add {
    keys: Vec<Vec<u8>>,
    outcome: OnceLock<Result<usize, Arc<io::Error>>>,
}

impl<J: Journal> Durable<J> {
    /// `filter` holds just what `journal` does.
    pub fn new(filter: Filter, journal: J) -> Self {
        Self {
            filter,
            journal,
            queue: Mutex::default(),
            group_done: Condvar::new(),
            committing: Mutex::new(()),
            saving: Mutex::new(()),
        }
    }

    /// The filter, for lookups only. They wait for nothing.
    pub fn filter(&self) -> &Filter {
        &self.filter
    }

    /// Adds `keys` for good, and returns how many of them were missing. Of racing callers, exactly
    /// one finds a new key missing. After an error, the filter is as it was.
    ///
    /// Callers that arrive during an append share the next one. If no key is missing, there is none.
    pub fn add(&self, keys: &[&[u8]]) -> Result<usize, Arc<io::Error>> {
        // Bits are set only after the log has them, so a key that is present is already safe.
        let answers = keys.iter().zip(self.filter.contains_batch(keys));
        let missing = answers.filter(|(_, is_present)| !is_present).map(|(key, _)| key.to_vec());
        let add = Arc::new(Add { keys: missing.collect(), outcome: OnceLock::new() });
        if add.keys.is_empty() {
            return Ok(0);
        }
        let mut queue = self.queue.lock();
        queue.waiting.push(Arc::clone(&add));
        loop {
            if let Some(outcome) = add.outcome.get() {
                return outcome.clone();
            } else if queue.has_leader {
                self.group_done.wait(&mut queue);
            } else {
                queue.has_leader = true;
                let group = mem::take(&mut queue.waiting);
                MutexGuard::unlocked(&mut queue, || self.commit(&group));
                queue.has_leader = false;
                self.group_done.notify_all();
            }
        }
    }

    /// Saves a snapshot in place of the log so far, unless the log is empty. Adds go on while the
    /// bits are copied and saved. It waits for any other checkpoint.
    pub fn checkpoint(&self) -> io::Result<()> {
        let _saving = self.saving.lock();
        let sealed = {
            let _between_groups = self.committing.lock();
            self.journal.seal()?
        };
        if sealed.is_empty() {
            return Ok(());
        }
        // After the seal. The copy may catch later keys too, and replaying those does no harm.
        self.journal.save(&self.filter.to_bytes(), &sealed)
    }

    /// The journal, for inspection.
    pub fn journal(&self) -> &J {
        &self.journal
    }

    fn commit(&self, group: &[Arc<Add>]) {
        let keys: Vec<&[u8]> = group.iter().flat_map(|add| &add.keys).map(Vec::as_slice).collect();
        let _committing = self.committing.lock();
        let logged = self.journal.append(&keys).map_err(Arc::new);
        for add in group {
            let insert_all = |()| add.keys.iter().filter(|key| self.insert_if_missing(key)).count();
            add.outcome.get_or_init(|| logged.clone().map(insert_all));
        }
    }

    /// Two steps, which act as one because only the leader sets bits.
    fn insert_if_missing(&self, key: &[u8]) -> bool {
        let is_missing = !self.filter.contains(key);
        if is_missing {
            self.filter.insert(key);
        }
        is_missing
    }
}
