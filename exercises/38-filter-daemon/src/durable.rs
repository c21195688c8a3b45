//! When a key may be acknowledged. The model builds this file alone, so it cannot use `crate::`.

use std::io;
use std::sync::Arc;

pub use bloom_toolkit::Filter;
use parking_lot::{Condvar, Mutex};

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
    // Add what callers need to share an append, and to stay in step with a checkpoint.
}

impl<J: Journal> Durable<J> {
    /// `filter` holds just what `journal` does.
    pub fn new(filter: Filter, journal: J) -> Self {
        todo!()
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
        todo!()
    }

    /// Saves a snapshot in place of the log so far, unless the log is empty. Adds go on while the
    /// bits are copied and saved. It waits for any other checkpoint.
    pub fn checkpoint(&self) -> io::Result<()> {
        todo!()
    }

    /// The journal, for inspection.
    pub fn journal(&self) -> &J {
        &self.journal
    }
}
