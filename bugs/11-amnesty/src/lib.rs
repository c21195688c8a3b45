//! The lobby server's ban list. An account that it flags is held for review before it can play.

use bloom_filter::{BloomFilter, Params};
use bloom_snapshot::{SnapshotError, decode, encode};

/// Room for 1,000 bans at 1%.
const BITS: u64 = 9_586;
const HASHES: u32 = 7;

/// One server's list.
#[derive(Debug)]
pub struct BanList {
    accounts: BloomFilter,
}

impl BanList {
    /// The list of a server that has just started. It has a secret seed, so that nobody can work
    /// out names that get innocent players flagged.
    pub fn at_start_up() -> Self {
        let params = Params::new(BITS, HASHES, fastrand::u64(..)).expect("the constants are valid");
        Self { accounts: BloomFilter::new(params) }
    }

    /// Bans an account.
    pub fn ban(&mut self, account: &str) {
        self.accounts.insert(account.as_bytes());
    }

    /// Whether to hold an account for review.
    pub fn flags(&self, account: &str) -> bool {
        self.accounts.contains(account.as_bytes())
    }

    /// The list as a file.
    pub fn save(&self) -> Vec<u8> {
        encode(&self.accounts)
    }

    /// Replaces the list with a saved one. A damaged file changes nothing.
    pub fn load(&mut self, file: &[u8]) -> Result<(), SnapshotError> {
        let words = decode(file)?.into_words();
        self.accounts = BloomFilter::from_words(self.accounts.params(), words)?;
        Ok(())
    }
}
