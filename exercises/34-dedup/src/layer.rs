//! A Bloom filter for very low rates that touches few cache lines.
//!
//! It is several block filters side by side, one for each eight bits of strictness. In each of these
//! *parts*, a key has one 64-byte block, and one bit in each of that block's eight words. The parts
//! are independent, so their rates multiply.

use bloom_fast::prefetch;
use bloom_filter::mix;
use memmap2::MmapMut;
use xxhash_rust::xxh3::xxh3_128_with_seed;

use crate::GrowthError;

const BLOCK_WORDS: usize = 8;
const BLOCK_BYTES: usize = 64;
/// Any odd constant would do. This one is SplitMix64's.
const STEP: u64 = 0x9E37_79B9_7F4A_7C15;

/// A line's hash. With only 64 bits, collisions alone would pass 10⁻⁹ in a long enough stream.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Fingerprint(u128);

impl Fingerprint {
    /// Hashes `line`, once for all the layers.
    #[inline]
    pub fn of(line: &[u8], seed: u64) -> Self {
        Self(xxh3_128_with_seed(line, seed))
    }

    /// Chooses the block in a part.
    #[inline]
    fn place(self, part: usize) -> u64 {
        mix((self.0 as u64).wrapping_add(STEP.wrapping_mul(part as u64)))
    }

    /// The bit in each word of that block.
    #[inline]
    fn masks(self, part: usize) -> [u64; BLOCK_WORDS] {
        let bits = mix(((self.0 >> 64) as u64).wrapping_add(STEP.wrapping_mul(part as u64)));
        std::array::from_fn(|word| 1 << (bits >> (6 * word) & 63))
    }
}

/// One filter of fixed size.
#[derive(Debug)]
pub struct Layer {
    /// The parts, one after another. It begins on a page, so each block is one cache line.
    memory: MmapMut,
    parts: usize,
    blocks_per_part: usize,
    capacity: u64,
    len: u64,
}

impl Layer {
    /// An empty layer whose rate, with `capacity` lines in it, is `rate` or just under.
    pub fn new(capacity: u64, rate: f64) -> Result<Self, GrowthError> {
        let parts = (-rate.log2() / 8.0).round().max(1.0);
        let blocks_per_part = (capacity as f64 / load_for(rate.powf(1.0 / parts))).ceil();
        let bytes = (parts * blocks_per_part) * BLOCK_BYTES as f64;
        let memory = MmapMut::map_anon(bytes as usize).map_err(GrowthError::Memory)?;
        // With small pages, nearly every probe of a large layer misses the TLB. It is only advice.
        #[cfg(target_os = "linux")]
        let _ = memory.advise(memmap2::Advice::HugePage);
        Ok(Self {
            memory,
            parts: parts as usize,
            blocks_per_part: blocks_per_part as usize,
            capacity,
            len: 0,
        })
    }

    /// Whether the line may have been inserted.
    #[inline]
    pub fn contains(&self, line: Fingerprint) -> bool {
        (0..self.parts).all(|part| self.part_contains(line, part))
    }

    /// Removes the lines that it [`contains`](Self::contains), and keeps the order of the others.
    /// It is quicker than asking for each, since most are cleared by the first part alone.
    pub fn remove_known<T: Copy>(&self, lines: &mut Vec<(Fingerprint, T)>) {
        let mut suspects: Vec<_> = (0..lines.len()).collect();
        for part in 0..self.parts {
            suspects.iter().for_each(|&at| prefetch(self.block(lines[at].0, part)));
            keep(&mut suspects, |_, at| self.part_contains(lines[at].0, part));
        }
        let mut is_known = vec![false; lines.len()];
        suspects.into_iter().for_each(|at| is_known[at] = true);
        keep(lines, |at, _| !is_known[at]);
    }

    /// Adds the line, and counts it.
    #[inline]
    pub fn insert(&mut self, line: Fingerprint) {
        for part in 0..self.parts {
            let index = self.block_index(line, part);
            let block = &mut self.memory.as_chunks_mut::<BLOCK_BYTES>().0[index];
            for (word, mask) in block.as_chunks_mut().0.iter_mut().zip(line.masks(part)) {
                *word = (u64::from_ne_bytes(*word) | mask).to_ne_bytes();
            }
        }
        self.len += 1;
    }

    /// Starts to fetch the blocks that this line will need, and returns at once.
    #[inline]
    pub fn prefetch(&self, line: Fingerprint) {
        (0..self.parts).for_each(|part| prefetch(self.block(line, part)));
    }

    /// How many lines have been inserted.
    pub fn len(&self) -> u64 {
        self.len
    }

    /// Whether none has.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// Whether it holds all that it was made for.
    pub fn is_full(&self) -> bool {
        self.len >= self.capacity
    }

    /// The memory that it has reserved.
    pub fn size_in_bytes(&self) -> usize {
        self.memory.len()
    }

    /// Its false-positive rate now.
    pub fn rate(&self) -> f64 {
        self.rate_at(self.len as f64)
    }

    /// The mean of the rates that its lines met on arriving, from the first to the latest.
    pub fn mean_rate(&self) -> f64 {
        const SLICES: u32 = 200;
        let lines_at = |slice| self.len as f64 * (f64::from(slice) + 0.5) / f64::from(SLICES);
        (0..SLICES).map(|slice| self.rate_at(lines_at(slice))).sum::<f64>() / f64::from(SLICES)
    }

    fn rate_at(&self, lines: f64) -> f64 {
        part_rate(lines / self.blocks_per_part as f64).powi(self.parts as i32)
    }

    #[inline]
    fn part_contains(&self, line: Fingerprint, part: usize) -> bool {
        let words =
            self.block(line, part).as_chunks().0.iter().map(|&word| u64::from_ne_bytes(word));
        words.zip(line.masks(part)).fold(0, |missing, (word, mask)| missing | mask & !word) == 0
    }

    #[inline]
    fn block(&self, line: Fingerprint, part: usize) -> &[u8; BLOCK_BYTES] {
        &self.memory.as_chunks().0[self.block_index(line, part)]
    }

    #[inline]
    fn block_index(&self, line: Fingerprint, part: usize) -> usize {
        let block = (u128::from(line.place(part)) * self.blocks_per_part as u128) >> 64;
        part * self.blocks_per_part + block as usize
    }
}

/// `Vec::retain` with no branch on the answers, which no processor could predict.
#[inline]
fn keep<T: Copy>(items: &mut Vec<T>, is_kept: impl Fn(usize, T) -> bool) {
    let mut kept = 0;
    for at in 0..items.len() {
        let item = items[at];
        items[kept] = item;
        kept += usize::from(is_kept(at, item));
    }
    items.truncate(kept);
}

/// The rate of one part whose blocks hold `load` lines on average. The number in a block is Poisson.
fn part_rate(load: f64) -> f64 {
    let (mut chance, mut share_clear, mut rate) = ((-load).exp(), 1.0, 0.0);
    for lines in 1..(2.0 * load) as u32 + 50 {
        chance *= load / f64::from(lines);
        share_clear *= 63.0 / 64.0;
        rate += chance * f64::powi(1.0 - share_clear, BLOCK_WORDS as i32);
    }
    rate
}

/// The highest load at which a part's rate stays within `rate`, by bisection.
fn load_for(rate: f64) -> f64 {
    let (mut low, mut high) = (0.0, 512.0);
    for _ in 0..30 {
        let middle = (low + high) / 2.0;
        if part_rate(middle) <= rate { low = middle } else { high = middle }
    }
    low
}
