//! One part of a [`Layer`](crate::Layer): a block filter in which a line has one 64-byte block, and
//! one bit in each of that block's eight words.

use bloom_block::line_of;
use bloom_fast::prefetch;
use bloom_filter::mix;
use xxhash_rust::xxh3::xxh3_128_with_seed;

pub(crate) const BLOCK_WORDS: usize = 8;
pub(crate) const BLOCK_BYTES: usize = 64;
/// Blocks are requested in groups: with other work between requests, few are under way at once.
const GROUP: usize = 32;
const GROUPS_AHEAD: usize = 2;
/// Any odd constant would do. This one is SplitMix64's.
const STEP: u64 = 0x9E37_79B9_7F4A_7C15;

pub(crate) type Block = [u8; BLOCK_BYTES];

/// A line's hash. With only 64 bits, collisions alone would pass 10⁻⁹ in a long enough stream.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Fingerprint {
    /// Chooses the blocks.
    place: u64,
    /// Chooses the bits in them.
    bits: u64,
}

impl Fingerprint {
    /// Hashes `line`, once for all the layers.
    #[inline]
    pub fn of(line: &[u8], seed: u64) -> Self {
        let hash = xxh3_128_with_seed(line, seed);
        Self { place: hash as u64, bits: (hash >> 64) as u64 }
    }
}

/// Where a line lies in one part.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Spot {
    block: usize,
    /// Six bits for each word.
    bits: u64,
}

impl Spot {
    /// Its place among the `blocks` of part number `part`, which says nothing of any other part.
    #[inline]
    pub(crate) fn of(line: Fingerprint, part: usize, blocks: &[Block]) -> Self {
        let for_part = |half: u64| mix(half.wrapping_add(STEP.wrapping_mul(part as u64)));
        Self { block: line_of(for_part(line.place), blocks.len()), bits: for_part(line.bits) }
    }

    #[inline]
    pub(crate) fn is_set(self, blocks: &[Block]) -> bool {
        let words = blocks[self.block].as_chunks().0.iter().map(|&word| u64::from_ne_bytes(word));
        words.zip(self.shifts()).fold(1, |all, (word, shift)| all & word >> shift) == 1
    }

    /// Sets its bits, and says whether any was clear.
    #[inline]
    pub(crate) fn set(self, blocks: &mut [Block]) -> bool {
        let mut changed = 0;
        for (word, shift) in blocks[self.block].as_chunks_mut().0.iter_mut().zip(self.shifts()) {
            let before = u64::from_ne_bytes(*word);
            let after = before | 1 << shift;
            *word = after.to_ne_bytes();
            changed |= before ^ after;
        }
        changed != 0
    }

    #[inline]
    fn shifts(self) -> impl Iterator<Item = u64> {
        (0..BLOCK_WORDS).map(move |word| self.bits >> (6 * word) & 63)
    }
}

/// The answers of `visit` for each line's spot in a part, in order. The waits for memory overlap.
#[inline]
pub(crate) fn visit_all<B: AsRef<[Block]>>(
    lines: impl Iterator<Item = Fingerprint>,
    part: usize,
    mut blocks: B,
    visit: impl Fn(Spot, &mut B) -> bool,
) -> Vec<bool> {
    let spots: Vec<_> = lines.map(|line| Spot::of(line, part, blocks.as_ref())).collect();
    let mut answers = Vec::with_capacity(spots.len());
    let mut unrequested = spots.chunks(GROUP);
    let mut request_a_group = |blocks: &[Block]| {
        let group = unrequested.next().unwrap_or_default();
        group.iter().for_each(|spot| prefetch(&blocks[spot.block]));
    };
    (0..GROUPS_AHEAD).for_each(|_| request_a_group(blocks.as_ref()));
    for group in spots.chunks(GROUP) {
        request_a_group(blocks.as_ref());
        answers.extend(group.iter().map(|&spot| visit(spot, &mut blocks)));
    }
    answers
}
