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
        let mut entries: Vec<Entry> = Vec::new();
        while let Some(line) = lines.next_line()? {
            entries.push(line.text.parse().map_err(|error| line.malformed(error))?);
        }
        entries.sort_unstable_by_key(|entry| (entry.digest, u64::MAX - entry.count));
        entries.dedup_by_key(|entry| entry.digest);
        Ok(Self { entries })
    }

    /// Every entry, in order of digest.
    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    /// The entries whose digests begin with `prefix`, in order.
    pub fn range(&self, prefix: Prefix) -> &[Entry] {
        let start = self.entries.partition_point(|entry| entry.digest.prefix() < prefix);
        let end = self.entries.partition_point(|entry| entry.digest.prefix() <= prefix);
        &self.entries[start..end]
    }

    /// A filter that is sized for this list at [`RATE`], with each digest's 20 bytes as its key.
    pub fn filter(&self) -> BloomFilter {
        let keys = self.entries.len().max(1) as u64;
        let mut filter =
            BloomFilter::new(params_for(keys, RATE, 0).expect("the list fits in memory"));
        self.entries.iter().for_each(|entry| filter.insert(&entry.digest.0));
        filter
    }
}
