//! A filter whose bits cannot be predicted without a secret.

use std::{fmt, io};

use bloom_atomic::AtomicFilter;
use bloom_filter::{BloomFilter, Params};
use siphasher::sip128::SipHasher24;

/// The 128-bit key of a pseudorandom function.
#[derive(Clone)]
pub struct Secret([u8; 16]);

impl Secret {
    /// A new secret, from the operating system's random source.
    pub fn random() -> io::Result<Self> {
        let mut bytes = [0; 16];
        getrandom::fill(&mut bytes).map_err(|error| io::Error::other(error.to_string()))?;
        Ok(Self(bytes))
    }

    /// The secret that [`expose`](Self::expose) gave these bytes for.
    pub fn from_bytes(bytes: [u8; 16]) -> Self {
        Self(bytes)
    }

    /// The secret itself, to be stored as a password would be.
    pub fn expose(&self) -> [u8; 16] {
        self.0
    }

    /// The 128-bit SipHash-2-4 of exactly the bytes of `key`. Any filter can take this in place of
    /// the key.
    #[inline]
    pub fn digest(&self, key: &[u8]) -> [u8; 16] {
        SipHasher24::new_with_key(&self.0).hash(key).as_bytes()
    }
}

/// Shows its name at least, but nothing that depends on the secret.
impl fmt::Debug for Secret {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Secret(..)")
    }
}

/// Task 7's lock-free filter, holding the [digests](Secret::digest) of the keys.
pub struct KeyedFilter {
    secret: Secret,
    digests: AtomicFilter,
}

impl KeyedFilter {
    /// An empty filter with a new secret of its own. `params` may be public, seed and all.
    pub fn new(params: Params) -> io::Result<Self> {
        Ok(Self::with_secret(BloomFilter::new(params), Secret::random()?))
    }

    /// Carries on from `digests`, which is empty or was filled under `secret`. Under any other
    /// secret its keys are lost.
    pub fn with_secret(digests: BloomFilter, secret: Secret) -> Self {
        Self { secret, digests: digests.into() }
    }

    /// Adds `key`. A lookup that happens after this call returns will find it.
    #[inline]
    pub fn insert(&self, key: &[u8]) {
        self.digests.insert(&self.secret.digest(key));
    }

    /// Whether `key` may have been inserted.
    #[inline]
    pub fn contains(&self, key: &[u8]) -> bool {
        self.digests.contains(&self.secret.digest(key))
    }

    /// The secret, without which a snapshot is of no use.
    pub fn secret(&self) -> &Secret {
        &self.secret
    }

    /// A copy of the bits, for a snapshot. It does not hold the secret.
    pub fn to_plain(&self) -> BloomFilter {
        self.digests.to_plain()
    }
}

/// Shows its name at least, but nothing that depends on the secret, and the bits do.
impl fmt::Debug for KeyedFilter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("KeyedFilter")
            .field("params", &self.digests.params())
            .finish_non_exhaustive()
    }
}
