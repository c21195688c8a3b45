//! From a hash to a key's words and masks. Snapshots depend on this, so it can never change.

use bloom_block::line_of;
use bloom_filter::Probe;

/// The most bits that a key may have in one word.
pub const MAX_BITS_PER_WORD: u32 = 8;

/// How many different masks there are: each pattern, in each of 64 rotations.
pub(crate) const MASKS: usize = 64 * PATTERNS;

const PATTERNS: usize = 1024;

/// Words that all have the same number of bits set.
pub(crate) type Patterns = [u64; PATTERNS];

/// `TABLES[b - 1]` has `b` bits in each pattern. A filter uses one table, of 8 KiB.
pub(crate) static TABLES: [Patterns; MAX_BITS_PER_WORD as usize] = {
    let mut tables = [[0u64; PATTERNS]; MAX_BITS_PER_WORD as usize];
    let (mut index, mut state) = (0, 0u64);
    while index < tables.len() * PATTERNS {
        let pattern = &mut tables[index / PATTERNS][index % PATTERNS];
        while pattern.count_ones() as usize <= index / PATTERNS {
            // Knuth's MMIX generator, whose top bits are its best.
            state = state
                .wrapping_mul(6_364_136_223_846_793_005)
                .wrapping_add(1_442_695_040_888_963_407);
            *pattern |= 1 << (state >> 58);
        }
        index += 1;
    }
    tables
};

/// The first 64 bits of the fractions of √2, √3, √5 … √19, made odd.
const MULTIPLIERS: [u64; 8] = [
    0x6A09_E667_F3BC_C909,
    0xBB67_AE85_84CA_A73B,
    0x3C6E_F372_FE94_F82B,
    0xA54F_F53A_5F1D_36F1,
    0x510E_527F_ADE6_82D1,
    0x9B05_688C_2B3E_6C1F,
    0x1F83_D9AB_FB41_BD6B,
    0x5BE0_CD19_137E_2179,
];

/// The words that `hash` uses in a filter of `lines` lines, with a mask for each. All are in the
/// line that [`line_of`] picks: it is cut into `width` equal parts, with one word in each.
#[inline(always)]
pub(crate) fn probes(
    patterns: &Patterns,
    lines: usize,
    width: usize,
    hash: u64,
) -> impl Iterator<Item = Probe> {
    let mask = |bits: u64| patterns[usize::from(bits as u16 >> 6)].rotate_left(bits as u32 % 64);
    (0..width).map(move |index| {
        if width == 1 {
            // Scaling to the words picks the line and a word of it in one multiplication.
            return Probe { word: line_of(hash, 8 * lines), mask: mask(hash) };
        }
        // The top of the hash chose the line, and too little is left. So each word mixes its own.
        let bits = hash.wrapping_mul(MULTIPLIERS[index % 8]) >> 45;
        let part = 8 >> width.trailing_zeros();
        let place = index * part + ((bits >> 16) as usize & (part - 1));
        Probe { word: 8 * line_of(hash, lines) + place, mask: mask(bits) }
    })
}
