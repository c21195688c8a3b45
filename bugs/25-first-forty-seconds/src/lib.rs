//! Serves map tiles from a read-only archive. Where there is no tile, the client draws sea.

use std::sync::OnceLock;

use bloom_filter::{BloomFilter, Params};

/// The tiles on disk, under names such as `12/2048/1361`.
pub trait Archive {
    /// A tile's image. Costs a seek, even if there is none.
    fn read(&self, name: &str) -> Option<Vec<u8>>;
    /// Visits the name of every tile. Takes most of a minute.
    fn list(&self, visit: &mut dyn FnMut(&str));
}

/// The server. The request threads and the start-up thread share one.
pub struct TileServer<'a, A> {
    archive: &'a A,
    params: Params,
    index: OnceLock<BloomFilter>,
}

impl<'a, A: Archive> TileServer<'a, A> {
    /// Returns at once, so that the port can be opened.
    pub fn new(archive: &'a A, params: Params) -> Self {
        Self { archive, params, index: OnceLock::new() }
    }

    /// Builds the index. A background thread calls this at start-up.
    pub fn warm_up(&self) {
        self.index.get_or_init(|| {
            let mut index = BloomFilter::new(self.params);
            self.archive.list(&mut |name| index.insert(name.as_bytes()));
            index
        });
    }

    /// Answers a request, promptly.
    pub fn tile(&self, name: &str) -> Option<Vec<u8>> {
        let index = self.index.get().expect("the index is built at start-up");
        if !index.contains(name.as_bytes()) {
            return None;
        }
        self.archive.read(name)
    }
}
