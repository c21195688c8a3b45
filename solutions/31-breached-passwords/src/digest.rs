//! SHA-1 digests, and the lines that list them.

use std::fmt;
use std::str::FromStr;

use sha1::{Digest as _, Sha1};

/// The SHA-1 of a password. It has no `Display`, and its `Debug` hides it: for most passwords, the
/// digest is one web search away from the password itself.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Digest(pub [u8; 20]);

/// A digest's first five hex digits.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Prefix(u32);

/// One line of a list: `HASH:count`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Entry {
    /// Which password.
    pub digest: Digest,
    /// How often it has been seen.
    pub count: u64,
}

/// What is wrong with a line. It never quotes the line, which may be a password.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum EntryError {
    /// There is no colon.
    #[error("expected HASH:count")]
    Shape,
    /// What comes before the colon is not 40 hex digits.
    #[error("the hash must be a SHA-1, of 40 hex digits")]
    Hash,
    /// What comes after it is not a whole number.
    #[error("the count must be a whole number")]
    Count,
}

impl Digest {
    /// The digest of exactly these bytes.
    pub fn of(password: &[u8]) -> Self {
        Self(Sha1::digest(password).into())
    }

    /// Its first 20 bits.
    pub fn prefix(&self) -> Prefix {
        let [a, b, c, ..] = self.0;
        Prefix(u32::from_be_bytes([0, a, b, c]) >> 4)
    }
}

impl fmt::Debug for Digest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Digest(..)")
    }
}

impl Prefix {
    /// `None` unless `text` is five hex digits.
    pub fn parse(text: &str) -> Option<Self> {
        let is_hex = text.len() == 5 && text.bytes().all(|digit| digit.is_ascii_hexdigit());
        u32::from_str_radix(text, 16).ok().filter(|_| is_hex).map(Self)
    }
}

impl fmt::Display for Prefix {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:05X}", self.0)
    }
}

impl FromStr for Entry {
    type Err = EntryError;

    /// The hex digits may be in either case.
    fn from_str(line: &str) -> Result<Self, EntryError> {
        let (hash, count) = line.split_once(':').ok_or(EntryError::Shape)?;
        let mut digest = [0; 20];
        hex::decode_to_slice(hash.trim(), &mut digest).or(Err(EntryError::Hash))?;
        Ok(Self { digest: Digest(digest), count: count.trim().parse().or(Err(EntryError::Count))? })
    }
}

impl fmt::Display for Entry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", hex::encode_upper(self.digest.0), self.count)
    }
}
