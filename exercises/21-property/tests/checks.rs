use std::cell::Cell;

use bloom_filter::{BloomFilter, Params};
use subject::{Filter, find_false_negative};
use testkit::check;

type Insert = fn(Params, &mut [u64], &[u8]);

/// Looks keys up correctly, and inserts them in whatever way it is given.
struct Suspect {
    params: Params,
    words: Vec<u64>,
    insert: Insert,
}

impl Filter for Suspect {
    fn insert(&mut self, key: &[u8]) {
        (self.insert)(self.params, &mut self.words, key);
    }

    fn contains(&self, key: &[u8]) -> bool {
        self.params.probes(key).all(|probe| self.words[probe.word] & probe.mask != 0)
    }
}

fn suspect(params: Params, insert: Insert) -> Box<dyn Filter> {
    Box::new(Suspect { params, words: vec![0; params.word_count()], insert })
}

fn set(params: Params, words: &mut [u64], key: &[u8]) {
    params.probes(key).for_each(|probe| words[probe.word] |= probe.mask);
}

fn assert_exposed(fault: &str, insert: Insert) {
    let case = find_false_negative(&|params| suspect(params, insert));
    let case = case.unwrap_or_else(|| panic!("Your property passes a filter that {fault}."));
    let mut filter = suspect(case.params, insert);
    case.keys.iter().for_each(|key| filter.insert(key));
    assert!(
        case.keys.iter().any(|key| !filter.contains(key)),
        "For a filter that {fault}, it returns a case that loses no key:\n{case:?}"
    );
    let keys = case.keys.len();
    assert!(
        keys <= 3,
        "For a filter that {fault}, it returns {keys} keys: the case is not shrunk."
    );
}

#[check]
fn a_sound_filter_survives_a_thousand_cases() {
    let built = Cell::new(0);
    let case = find_false_negative(&|params| {
        built.update(|built| built + 1);
        Box::new(BloomFilter::new(params))
    });
    assert!(case.is_none(), "Task 3's filter is sound, but was accused of failing {case:?}.");
    assert!(built.get() >= 1_000, "Only {} filters were built.", built.get());
}

#[check]
fn false_positives_are_not_held_against_a_filter() {
    let case = find_false_negative(&|params| suspect(params, |_, words, _| words.fill(u64::MAX)));
    assert!(case.is_none(), "A filter that never forgets was accused of failing {case:?}.");
}

#[check]
fn faults_that_need_an_unusual_shape_are_found() {
    assert_exposed("ignores a last word that is only partly used", |params, words, key| {
        let whole_words = (params.bits() / 64) as usize;
        for probe in params.probes(key).filter(|probe| probe.word < whole_words) {
            words[probe.word] |= probe.mask;
        }
    });
    assert_exposed("sets at most twelve bits", |params, words, key| {
        params.probes(key).take(12).for_each(|probe| words[probe.word] |= probe.mask);
    });
    assert_exposed("keeps only 32 bits of its seed", |params, words, key| {
        let seed = params.seed() & u64::from(u32::MAX);
        set(Params::new(params.bits(), params.hashes(), seed).unwrap(), words, key);
    });
}

#[check]
fn faults_that_need_an_unusual_key_are_found() {
    assert_exposed("skips the empty key", |params, words, key| {
        if !key.is_empty() {
            set(params, words, key);
        }
    });
    assert_exposed("cuts keys off at 32 bytes", |params, words, key| {
        set(params, words, &key[..key.len().min(32)])
    });
    assert_exposed("takes keys for text", |params, words, key| {
        set(params, words, String::from_utf8_lossy(key).as_bytes())
    });
}

#[check]
fn faults_that_need_two_keys_are_found() {
    assert_exposed("overwrites the words that it touches", |params, words, key| {
        params.probes(key).for_each(|probe| words[probe.word] = 0);
        set(params, words, key);
    });
    assert_exposed("remembers only its latest key", |params, words, key| {
        words.fill(0);
        set(params, words, key);
    });
}
