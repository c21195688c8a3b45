//! Nonsense words.

use std::iter;

const CONSONANTS: &[u8] = b"bdfghjklmnprstvz";
const VOWELS: &[u8] = b"aeiou";

/// Words of three syllables, without end. There are only 512,000, so they do repeat.
pub fn random_words(seed: u64) -> impl Iterator<Item = String> {
    let mut random = fastrand::Rng::with_seed(seed);
    let mut pick = move |letters: &[u8]| char::from(letters[random.usize(..letters.len())]);
    iter::repeat_with(move || [CONSONANTS, VOWELS].repeat(3).into_iter().map(&mut pick).collect())
}
