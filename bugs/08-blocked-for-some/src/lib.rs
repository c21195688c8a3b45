//! The blocking policy of a company's DNS resolver.

use std::sync::Arc;

use arc_swap::ArcSwap;
use bloom_filter::BloomFilter;

/// What to do with a query.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Verdict {
    /// Resolve it as usual.
    Resolve,
    /// Send it to the inspection service, which has the exact list.
    Divert,
}

/// The blocklist. Every query is judged by the newest list that was published before it arrived.
#[derive(Debug)]
pub struct Policy {
    list: ArcSwap<BloomFilter>,
}

impl Policy {
    /// Starts with `list`, a filter of lower-case names with no final dot.
    pub fn new(list: BloomFilter) -> Self {
        Self { list: ArcSwap::from_pointee(list) }
    }

    /// Replaces the list. Waits for no query.
    pub fn publish(&self, list: BloomFilter) {
        self.list.store(Arc::new(list));
    }

    /// Judges a query that came by itself.
    pub fn verdict(&self, name: &str) -> Verdict {
        judge(&self.list.load(), name)
    }

    /// Judges the queries of one connection, each as it arrives.
    pub fn serve(&self, queries: impl Iterator<Item = String>) -> impl Iterator<Item = Verdict> {
        let list = self.list.load_full();
        queries.map(move |name| judge(&list, &name))
    }
}

fn judge(list: &BloomFilter, name: &str) -> Verdict {
    let name = name.trim_end_matches('.').to_ascii_lowercase();
    if list.contains(name.as_bytes()) { Verdict::Divert } else { Verdict::Resolve }
}
