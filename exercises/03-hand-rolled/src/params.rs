//! A filter's shape, which is valid by construction.

/// The most bits that a filter may have: 128 GiB of them.
pub const MAX_BITS: u64 = 1 << 40;

/// The most probes that a key may have, which is enough for a rate of 10⁻¹⁹.
pub const MAX_HASHES: u32 = 64;

/// What decides which bits a key has. Two filters agree on every key only if these are equal.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Params {
    bits: u64,
    hashes: u32,
    seed: u64,
}

/// Why a filter cannot be made.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum ParamsError {
    /// There are no bits, or more than [`MAX_BITS`].
    #[error("a filter needs from 1 to {MAX_BITS} bits, not {0}")]
    Bits(u64),
    /// There are no hashes, or more than [`MAX_HASHES`].
    #[error("a filter needs from 1 to {MAX_HASHES} hashes, not {0}")]
    Hashes(u32),
    /// There are too few words or too many, or a bit past the last one is set.
    #[error("the words do not fit a filter of {0} bits")]
    Words(u64),
}

impl Params {
    /// `bits` is the textbooks' m, and `hashes` their k.
    pub fn new(bits: u64, hashes: u32, seed: u64) -> Result<Self, ParamsError> {
        let is_addressable = isize::try_from(bits / 8).is_ok();
        if !(1..=MAX_BITS).contains(&bits) || !is_addressable {
            return Err(ParamsError::Bits(bits));
        }
        if !(1..=MAX_HASHES).contains(&hashes) {
            return Err(ParamsError::Hashes(hashes));
        }
        Ok(Self { bits, hashes, seed })
    }

    /// How many bits the filter has.
    pub fn bits(self) -> u64 {
        self.bits
    }

    /// How many bits a key is hashed to.
    pub fn hashes(self) -> u32 {
        self.hashes
    }

    /// The seed of the hash function.
    pub fn seed(self) -> u64 {
        self.seed
    }

    /// How many `u64`s hold the bits. The last may be partly unused.
    pub fn word_count(self) -> usize {
        todo!()
    }

    /// Refuses `words` that no filter of this shape could have.
    pub fn validate(self, words: &[u64]) -> Result<(), ParamsError> {
        match words.last() {
            Some(&last) if words.len() == self.word_count() => self.validate_last_word(last),
            _ => Err(ParamsError::Words(self.bits)),
        }
    }

    /// Refuses a last word in which a bit past the filter's end is set.
    pub fn validate_last_word(self, last: u64) -> Result<(), ParamsError> {
        let spare_bits = (self.bits.next_multiple_of(64) - self.bits) as u32;
        if last.leading_zeros() >= spare_bits { Ok(()) } else { Err(ParamsError::Words(self.bits)) }
    }
}
