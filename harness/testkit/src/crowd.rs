//! Keys that crowd one word.

use std::collections::BTreeMap;

use crate::keys;

/// A key for nearly every other bit of the word in which `key` has its one bit, so that inserting
/// each in turn changes that word every time. `bit_of` gives a key's position in the filter.
pub fn crowd_around(key: &[u8], bit_of: &dyn Fn(&[u8]) -> u64) -> Vec<Vec<u8>> {
    let taken = bit_of(key);
    let candidates = keys("k", 1_000).into_iter().map(|key| (bit_of(&key), key));
    let neighbours = candidates.filter(|&(bit, _)| bit != taken && bit / 64 == taken / 64);
    neighbours.collect::<BTreeMap<_, _>>().into_values().collect()
}

/// The rival of a `model::chase`, who passes the next of the `crowd` to `insert` in each turn.
pub fn one_by_one<Turn>(
    crowd: &[Vec<u8>],
    insert: impl Fn(&[u8]),
) -> (&'static str, impl FnMut(Turn)) {
    let mut crowd = crowd.iter();
    ("inserts before each of A's steps", move |_| _ = crowd.next().map(|key| insert(key)))
}
