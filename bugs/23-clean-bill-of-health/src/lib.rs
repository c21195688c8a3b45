//! The first stage of a mail server's virus scanner. An attachment whose digest may be on the list
//! is sent to the sandbox; all others are delivered.

use std::io::{self, Read};
use std::sync::Arc;

use arc_swap::ArcSwap;
use bloom_filter::{BloomFilter, Params};

/// The digests of known malware. All delivery threads share one.
#[derive(Debug)]
pub struct Scanner {
    params: Params,
    words: ArcSwap<Vec<u64>>,
}

impl Scanner {
    /// A scanner with the signatures in `file`.
    pub fn start(file: impl Read) -> io::Result<Self> {
        let signatures = read(file)?;
        Ok(Self {
            params: signatures.params(),
            words: ArcSwap::from_pointee(signatures.into_words()),
        })
    }

    /// Switches to the signatures in `file`. After an error the old ones stay in force, and the
    /// operators are alerted.
    pub fn reload(&self, file: impl Read) -> io::Result<()> {
        let signatures = read(file)?;
        self.words.store(Arc::new(signatures.into_words()));
        Ok(())
    }

    /// Whether to send an attachment to the sandbox.
    pub fn is_suspect(&self, digest: &[u8]) -> bool {
        let words = self.words.load();
        let mut probes = self.params.probes(digest);
        probes.all(|probe| words.get(probe.word).is_some_and(|word| word & probe.mask != 0))
    }
}

fn read(mut file: impl Read) -> io::Result<BloomFilter> {
    let mut bytes = Vec::new();
    file.read_to_end(&mut bytes)?;
    bloom_snapshot::decode(&bytes).map_err(io::Error::other)
}
