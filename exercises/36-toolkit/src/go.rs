//! The filters of Go's [bits-and-blooms/bloom](https://github.com/bits-and-blooms/bloom), version 3.
//!
//! Its `MarshalBinary` and `WriteTo` write big-endian `u64`s: m, k, the length of the bit set, and
//! then the words. There is no checksum, so damage to the words cannot be noticed.

use std::io::Read;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use bloom_filter::{Params, ParamsError, Probe};

/// Why some bytes are not a Go filter.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum GoError {
    /// There are fewer bytes or more than the header implies.
    #[error("this is not a whole bits-and-blooms filter, as MarshalBinary or WriteTo writes it")]
    Length,
    /// The header describes a filter that cannot exist.
    #[error("the bits-and-blooms filter is invalid: {0}")]
    Params(#[from] ParamsError),
}

/// A filter that gives the Go library's answer for every key. No call waits for another.
///
/// ```no_run
/// use bloom_toolkit::go::GoFilter;
///
/// let filter = GoFilter::from_bytes(&std::fs::read("from-go.bin")?)?;
/// filter.insert("apple");
/// std::fs::write("for-go.bin", filter.to_bytes())?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct GoFilter {
    /// Its seed is unused.
    params: Params,
    /// The length of Go's bit set, which may be more than the filter uses.
    length: u64,
    words: Box<[AtomicU64]>,
}

impl GoFilter {
    /// The filter that Go wrote as `bytes`. It allocates no more than their length.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, GoError> {
        let ([bits, hashes, length, words @ ..], []) = bytes.as_chunks() else {
            return Err(GoError::Length);
        };
        let [bits, hashes, length] = [bits, hashes, length].map(|&it| u64::from_be_bytes(it));
        // Go's bit set grows on demand, so that of a tiny empty filter may have no word at all.
        let needed = length.max(bits).div_ceil(64);
        if length.div_ceil(64) != words.len() as u64 || needed > words.len().max(1) as u64 {
            return Err(GoError::Length);
        }
        let params = Params::new(bits, hashes.try_into().unwrap_or(u32::MAX), 0)?;
        let word = |index| words.get(index).map_or(0, |&word| u64::from_be_bytes(word));
        let words = (0..needed as usize).map(word).map(AtomicU64::new).collect();
        Ok(Self { params, length: length.max(bits), words })
    }

    /// Bytes for Go's `UnmarshalBinary` or `ReadFrom`, with every key that was inserted before.
    pub fn to_bytes(&self) -> Vec<u8> {
        let header = [self.params.bits(), self.params.hashes().into(), self.length];
        let words = self.words.iter().map(|word| word.load(Relaxed));
        header.into_iter().chain(words).flat_map(u64::to_be_bytes).collect()
    }

    /// Go's `Add`.
    pub fn insert(&self, key: impl AsRef<[u8]>) {
        for probe in self.probes(key.as_ref()) {
            // Relaxed: the bits publish no other data.
            self.words[probe.word].fetch_or(probe.mask, Relaxed);
        }
    }

    /// Go's `Test`.
    pub fn contains(&self, key: impl AsRef<[u8]>) -> bool {
        self.probes(key.as_ref())
            .all(|probe| self.words[probe.word].load(Relaxed) & probe.mask != 0)
    }

    fn probes(&self, key: &[u8]) -> impl Iterator<Item = Probe> {
        let (starts, steps) = (murmur(key), murmur(key.chain(&[1][..])));
        (0..u64::from(self.params.hashes())).map(move |index| {
            let (start, step) =
                (starts[index as usize % 2], steps[(index as usize).div_ceil(2) % 2]);
            Probe::at(start.wrapping_add(index.wrapping_mul(step)) % self.params.bits())
        })
    }
}

/// The two halves of MurmurHash3's 128 bits, low first.
fn murmur(mut bytes: impl Read) -> [u64; 2] {
    let hash = murmur3::murmur3_x64_128(&mut bytes, 0).expect("reading from memory cannot fail");
    [hash as u64, (hash >> 64) as u64]
}
