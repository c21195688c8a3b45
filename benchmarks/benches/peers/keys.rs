//! The keys that every contender gets.

use std::hash::{BuildHasher, Hasher};

use bloom_filter::mix;
use foldhash::fast::FixedState;

use super::contenders::Contender;

/// The most members that are timed: enough that their lines do not stay in the cache.
const SAMPLE: u64 = 1_500_000;
const STRANGERS: u64 = 1 << 40;

/// A kind of key, with the quickest way to put it through each of the peers' hashers.
pub trait BenchKey: bloom_toolkit::Key + Copy + Sync {
    const IS_TEXT: bool;

    fn foldhash(self) -> u64;

    #[inline(always)]
    fn xxh3(self) -> u64 {
        self.with_bytes(xxhash_rust::xxh3::xxh3_64)
    }
}

impl BenchKey for u64 {
    const IS_TEXT: bool = false;

    #[inline(always)]
    fn foldhash(self) -> u64 {
        FixedState::default().hash_one(self)
    }
}

impl BenchKey for &[u8] {
    const IS_TEXT: bool = true;

    #[inline(always)]
    fn foldhash(self) -> u64 {
        let mut hasher = FixedState::default().build_hasher();
        hasher.write(self);
        hasher.finish()
    }
}

/// Equally many members and strangers, and a mixture of both in no order.
pub struct Keys<K> {
    pub name: String,
    pub members: Vec<K>,
    pub strangers: Vec<K>,
    pub mixed: Vec<K>,
}

impl<K: Copy> Keys<K> {
    fn new(name: String, members: Vec<K>, strangers: Vec<K>) -> Self {
        let pick = |index| [&members, &strangers][mix(index as u64) as usize % 2][index];
        Self { name, mixed: (0..members.len()).map(pick).collect(), members, strangers }
    }

    /// Inserts the members, and then other keys until there are `capacity`.
    pub fn fill(&self, contender: &Contender<K>, capacity: u64) {
        (contender.insert)(&self.members);
        (contender.pad)(capacity - self.members.len() as u64);
    }
}

impl Keys<u64> {
    pub fn integers(capacity: u64) -> Self {
        let from = |first: u64| (first..first + capacity.min(SAMPLE)).map(mix).collect();
        Self::new("u64".into(), from(0), from(STRANGERS))
    }
}

/// The bytes of keys of one length, which the compiler cannot see.
pub struct Text {
    length: usize,
    bytes: [Vec<u8>; 2],
}

impl Text {
    pub fn new(capacity: u64, length: usize) -> Self {
        let words = capacity.min(SAMPLE) * length as u64 / 8;
        let from =
            |first: u64| (first..first + words).flat_map(|it| mix(it).to_le_bytes()).collect();
        Self { length, bytes: [0, STRANGERS].map(from) }
    }

    pub fn keys(&self) -> Keys<&[u8]> {
        let [members, strangers] = self.bytes.each_ref().map(|it| it.chunks(self.length).collect());
        Keys::new(format!("{} bytes", self.length), members, strangers)
    }
}
