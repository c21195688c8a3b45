//! The digest in which an edge server tells its neighbours what it has cached.

use std::f64::consts::LN_2;

use xxhash_rust::xxh3::xxh3_64_with_seed;

/// The rate is not strictly between 0 and 1.
#[derive(Debug, Clone, Copy, PartialEq, thiserror::Error)]
#[error("the rate must be between 0 and 1, not {0}")]
pub struct BadRate(pub f64);

/// A compact, inexact list of URLs.
#[derive(Debug, Clone)]
pub struct Digest {
    bytes: Vec<u8>,
    hashes: u64,
}

impl Digest {
    /// A digest that, with `objects` URLs in it, claims about a share `rate` of all others.
    pub fn new(objects: u32, rate: f64) -> Result<Self, BadRate> {
        if !(rate > 0.0 && rate < 1.0) {
            return Err(BadRate(rate));
        }
        // Above one half the usual formula assumes a fraction of a hash, so solve for one hash.
        let bits_each =
            if rate <= 0.5 { -rate.ln() / (LN_2 * LN_2) } else { -1.0 / (1.0 - rate).ln() };
        let hashes = ((bits_each * LN_2) as u64).max(1);
        let length = (f64::from(objects.max(1)) * bits_each / 8.0).ceil() as usize;
        Ok(Self { bytes: vec![0; length], hashes })
    }

    /// Notes that `url` is cached here.
    pub fn add(&mut self, url: &[u8]) {
        for round in 0..self.hashes {
            let (byte, mask) = self.locate(url, round);
            self.bytes[byte] |= mask;
        }
    }

    /// Whether it is worth asking this server for `url`.
    pub fn claims(&self, url: &[u8]) -> bool {
        (0..self.hashes).all(|round| {
            let (byte, mask) = self.locate(url, round);
            self.bytes[byte] & mask != 0
        })
    }

    /// What it costs to send.
    pub fn size_in_bytes(&self) -> usize {
        self.bytes.len()
    }

    fn locate(&self, url: &[u8], round: u64) -> (usize, u8) {
        let bit = xxh3_64_with_seed(url, round) % (8 * self.bytes.len() as u64);
        ((bit / 8) as usize, 1 << (bit % 8))
    }
}
