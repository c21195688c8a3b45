//! A Bloom filter for very low rates that touches few cache lines.
//!
//! It is several block filters side by side, one for each eight bits of strictness. These *parts* are
//! independent, so their rates multiply, and each can be left to a thread of its own.

use memmap2::MmapMut;
use rayon::prelude::*;

use crate::part::{BLOCK_BYTES, Block, Spot, visit_all};
use crate::rate::{load_for, part_rate};
use crate::{Fingerprint, GrowthError};

/// A smaller layer fits in a processor's cache. More threads would then mostly wait for the output.
const LARGE_BYTES: usize = 32 << 20;
/// Fewer lines are done before another thread would have woken.
const MANY_LINES: usize = 2048;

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
        self.parts().all(|(part, blocks)| Spot::of(line, part, blocks).is_set(blocks))
    }

    /// Adds the line, and counts it.
    #[inline]
    pub fn insert(&mut self, line: Fingerprint) {
        self.parts_mut().for_each(|(part, blocks)| _ = Spot::of(line, part, blocks).set(blocks));
        self.len += 1;
    }

    /// Removes the lines that it [`contains`](Self::contains), and keeps the order of the others.
    /// It is quicker than asking for each, since most are cleared by the first part alone.
    pub fn remove_known<T: Copy>(&self, lines: &mut Vec<(Fingerprint, T)>) {
        let mut suspects: Vec<_> = (0..lines.len()).collect();
        for (part, blocks) in self.parts() {
            let suspected = suspects.iter().map(|&at| lines[at].0);
            let is_set = visit_all(suspected, part, blocks, |spot, blocks| spot.is_set(blocks));
            keep(&mut suspects, &is_set);
        }
        let mut is_unknown = vec![true; lines.len()];
        suspects.into_iter().for_each(|at| is_unknown[at] = false);
        keep(lines, &is_unknown);
    }

    /// Inserts, in order, each line that it does not contain by then, and keeps only those. It does
    /// not stop when it is full, so look at its [`room`](Self::room) first.
    pub fn insert_unknown<T: Copy + Sync>(&mut self, lines: &mut Vec<(Fingerprint, T)>) {
        // Setting a known line's bits changes nothing, so no part needs another's answer.
        let set_all = |(part, blocks)| {
            let lines = lines.iter().map(|line| line.0);
            visit_all(lines, part, blocks, |spot, blocks: &mut &mut [Block]| spot.set(blocks))
        };
        let changes: Vec<_> = if self.is_worth_threads(lines.len()) {
            Vec::from_iter(self.parts_mut()).into_par_iter().map(set_all).collect()
        } else {
            self.parts_mut().map(set_all).collect()
        };
        let mut is_new = vec![false; lines.len()];
        for part in changes {
            is_new.iter_mut().zip(part).for_each(|(is_new, changed)| *is_new |= changed);
        }
        keep(lines, &is_new);
        self.len += lines.len() as u64;
    }

    /// Whether so many lines are better shared between threads, when they are bound for this layer.
    pub fn is_worth_threads(&self, lines: usize) -> bool {
        lines >= MANY_LINES && self.size_in_bytes() >= LARGE_BYTES
    }

    /// How many lines have been inserted.
    pub fn len(&self) -> u64 {
        self.len
    }

    /// Whether none has.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// How many more lines it was made for.
    pub fn room(&self) -> u64 {
        self.capacity.saturating_sub(self.len)
    }

    /// Whether it holds all that it was made for.
    pub fn is_full(&self) -> bool {
        self.room() == 0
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

    fn parts(&self) -> impl Iterator<Item = (usize, &[Block])> {
        self.memory.as_chunks().0.chunks(self.blocks_per_part).enumerate()
    }

    fn parts_mut(&mut self) -> impl Iterator<Item = (usize, &mut [Block])> {
        self.memory.as_chunks_mut().0.chunks_mut(self.blocks_per_part).enumerate()
    }
}

/// `Vec::retain` with no branch on the answers, which no processor could predict.
fn keep<T: Copy>(items: &mut Vec<T>, is_kept: &[bool]) {
    let mut kept = 0;
    for (at, &is_kept) in is_kept.iter().enumerate() {
        items[kept] = items[at];
        kept += usize::from(is_kept);
    }
    items.truncate(kept);
}
