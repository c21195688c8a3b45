//! The order of writes, syncs and renames that makes a power cut harmless at any point.

use std::io;

use bloom_toolkit::Filter;
use parking_lot::Mutex;

use crate::{Folder, Journal, StartError, segment};

/// Start-up reads one segment at a time, so begin a new one after about this many bytes.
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
        todo!()
    }

    /// The names of the segments in the folder.
    fn segments(&self) -> io::Result<Vec<String>> {
        let mut names = self.folder.names()?;
        names.retain(|name| segment::number(name).is_some());
        Ok(names)
    }
}

impl<F: Folder> Journal for Files<F> {
    fn append(&self, keys: &[&[u8]]) -> io::Result<()> {
        todo!()
    }

    fn seal(&self) -> io::Result<Vec<String>> {
        todo!()
    }

    fn save(&self, snapshot: &[u8], sealed: &[String]) -> io::Result<()> {
        todo!()
    }
}
