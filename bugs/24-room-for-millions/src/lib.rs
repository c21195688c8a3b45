//! A local index of a remote build cache, so that a miss costs no round trip.

use bloom_filter::BloomFilter;
use bloom_sizing::{SizeError, params_for};

const FIRST_CAPACITY: u64 = 1_000;
const RATE: f64 = 0.01;
const SEED: u64 = 24;

/// The remote cache.
pub trait Remote {
    /// Stores an artefact under the digest of its inputs.
    fn put(&self, digest: &[u8], artefact: &[u8]);
    /// Visits every digest. Slow.
    fn list(&self, visit: &mut dyn FnMut(&[u8]));
}

/// The index. It doubles its capacity as needed, to keep its rate in a few bytes an artefact.
pub struct Index<'a, R> {
    remote: &'a R,
    digests: BloomFilter,
    count: u64,
    capacity: u64,
}

impl<'a, R: Remote> Index<'a, R> {
    /// The index of a cache that is still empty.
    pub fn new(remote: &'a R) -> Result<Self, SizeError> {
        let digests = BloomFilter::new(params_for(FIRST_CAPACITY, RATE, SEED)?);
        Ok(Self { remote, digests, count: 0, capacity: FIRST_CAPACITY })
    }

    /// Stores what a build has just made.
    pub fn store(&mut self, digest: &[u8], artefact: &[u8]) -> Result<(), SizeError> {
        if self.count == self.capacity {
            self.grow()?;
        }
        self.digests.insert(digest);
        self.count += 1;
        self.remote.put(digest, artefact);
        Ok(())
    }

    /// Whether it is worth asking the remote cache.
    pub fn may_have(&self, digest: &[u8]) -> bool {
        self.digests.contains(digest)
    }

    /// How many artefacts it has room for, for the log.
    pub fn capacity(&self) -> u64 {
        self.capacity
    }

    fn grow(&mut self) -> Result<(), SizeError> {
        let capacity = self.capacity.checked_mul(2).ok_or(SizeError::Overflow)?;
        let mut digests = BloomFilter::new(self.digests.params());
        self.remote.list(&mut |digest| digests.insert(digest));
        (self.digests, self.capacity) = (digests, capacity);
        Ok(())
    }
}
