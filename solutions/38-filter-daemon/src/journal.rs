//! The order of writes, syncs and renames that makes a power cut harmless at any point.

use std::io;

use bloom_toolkit::Filter;
use parking_lot::Mutex;

use crate::{Folder, Journal, StartError, segment};

/// Start-up reads one segment at a time, so this bounds its memory.
const FULL_SEGMENT: usize = 64 << 20;

/// A [`Journal`] in a [`Folder`]. A call that fails leaves it usable, and leaves no half-written
/// snapshot to fill the disk.
pub struct Files<F> {
    folder: F,
    snapshot_name: String,
    seed: u64,
    /// The segment to append to. `None` at start-up, after a seal and after a failure: then the
    /// next append begins a new one.
    current: Mutex<Option<Segment>>,
}

struct Segment {
    name: String,
    length: usize,
}

impl<F: Folder> Files<F> {
    /// The journal of a filter with this `seed`. It touches no file yet.
    pub fn new(folder: F, snapshot_name: String, seed: u64) -> Self {
        Self { folder, snapshot_name, seed, current: Mutex::new(None) }
    }

    /// Inserts the keys of every segment into `filter`, and leaves each of them safe from a power
    /// cut. It changes no file's contents.
    pub fn replay(&self, filter: &Filter) -> Result<(), StartError> {
        for name in self.segments()? {
            let bytes = self.folder.read(&name)?;
            let keys =
                segment::keys(self.seed, &bytes).map_err(|it| StartError::damaged(&name, it))?;
            // A killed daemon may have written what it never synced. These keys are about to
            // count as present, and then nobody will log them again.
            self.folder.sync_file(&name)?;
            filter.insert_batch(keys);
        }
        Ok(self.folder.sync_names()?)
    }

    /// The names of the segments in the folder.
    fn segments(&self) -> io::Result<Vec<String>> {
        let mut names = self.folder.names()?;
        names.retain(|name| segment::number(name).is_some());
        Ok(names)
    }

    fn begin_segment(&self) -> io::Result<Segment> {
        let last = self.segments()?.iter().filter_map(|name| segment::number(name)).max();
        let name = segment::name(last.unwrap_or(0) + 1);
        self.publish("log.aside", &name, &segment::header(self.seed))?;
        Ok(Segment { name, length: 0 })
    }

    /// Makes `name` hold `bytes`. Whenever the power goes, it holds those or what it held before.
    fn publish(&self, aside: &str, name: &str, bytes: &[u8]) -> io::Result<()> {
        let written = self.folder.create(aside, bytes).and_then(|()| self.folder.sync_file(aside));
        if written.is_err() {
            // The first error is the one to report.
            let _ = self.folder.remove(aside);
        }
        written?;
        self.folder.rename(aside, name)?;
        self.folder.sync_names()
    }
}

impl<F: Folder> Journal for Files<F> {
    fn append(&self, keys: &[&[u8]]) -> io::Result<()> {
        let record = segment::record(self.seed, keys);
        let mut current = self.current.lock();
        // Taken out, and put back only on success: nothing may ever follow a torn record.
        let mut segment = match current.take() {
            Some(segment) if segment.length < FULL_SEGMENT => segment,
            _ => self.begin_segment()?,
        };
        self.folder.append(&segment.name, &record)?;
        self.folder.sync_file(&segment.name)?;
        segment.length += record.len();
        *current = Some(segment);
        Ok(())
    }

    fn seal(&self) -> io::Result<Vec<String>> {
        let mut current = self.current.lock();
        *current = None;
        self.segments()
    }

    fn save(&self, snapshot: &[u8], sealed: &[String]) -> io::Result<()> {
        self.publish("snapshot.aside", &self.snapshot_name, snapshot)?;
        // These need no sync. A segment that comes back is replayed, to no effect.
        sealed.iter().try_for_each(|name| self.folder.remove(name))
    }
}
