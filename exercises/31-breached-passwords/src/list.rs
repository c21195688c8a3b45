//! The server's side: every digest, and a filter of them to hand out.

use bloom_filter::BloomFilter;
use bloom_lines::{Lines, LinesError};
use bloom_sizing::params_for;

use crate::{Entry, Prefix};

/// The share of sound passwords about which a client has to ask the server.
pub const RATE: f64 = 0.001;

/// A list of breached passwords.
#[derive(Debug)]
pub struct List {
    /// In order of digest, each once.
    entries: Vec<Entry>,
}

impl List {
    /// Reads lines in any order. A digest that is listed more than once keeps its highest count.
    /// A line that is not an [`Entry`] is an error, since skipping it would pass a bad password.
    pub fn read(mut lines: Lines) -> Result<Self, LinesError> {
        todo!()
    }

    /// Every entry, in order of digest.
    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    /// The entries whose digests begin with `prefix`, in order.
    pub fn range(&self, prefix: Prefix) -> &[Entry] {
        todo!()
    }

    /// A filter that is sized for this list at [`RATE`], with each digest's 20 bytes as its key.
    pub fn filter(&self) -> BloomFilter {
        todo!()
    }
}
