use std::cell::{Cell, RefCell};
use std::rc::Rc;

use bloom_filter::{BloomFilter, Params};
use subject::{CASES, Case, Filter, find_false_negative};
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
    let built = Cell::new(0);
    let case = find_false_negative(&|params| {
        built.update(|built| built + 1);
        suspect(params, insert)
    });
    let case = case.unwrap_or_else(|| panic!("Your property passes a filter that {fault}."));
    let mut filter = suspect(case.params, insert);
    case.keys.iter().for_each(|key| filter.insert(key));
    assert!(
        case.keys.iter().any(|key| !filter.contains(key)),
        "For a filter that {fault}, it returns a case that loses no key:\n{case:?}"
    );
    let keys = case.keys.len();
    // Some strategies shrink badly, however hard they try. Only shrinking builds so many filters.
    assert!(
        keys <= 3 || built.get() > CASES,
        "For a filter that {fault}, it returns {keys} keys: the case is not shrunk."
    );
}

/// What one filter was given, and what it was asked after its last insert.
struct Visit {
    case: Case,
    asked: Vec<Vec<u8>>,
}

/// Says yes to everything, and takes notes.
struct Spy(Rc<RefCell<Visit>>);

impl Filter for Spy {
    fn insert(&mut self, key: &[u8]) {
        let mut visit = self.0.borrow_mut();
        visit.case.keys.push(key.into());
        visit.asked.clear();
    }

    fn contains(&self, key: &[u8]) -> bool {
        self.0.borrow_mut().asked.push(key.into());
        true
    }
}

/// Whether any of the property's cases `is_so`.
fn some_visit(is_so: impl Fn(&Visit) -> bool) -> bool {
    let visits = RefCell::new(Vec::new());
    find_false_negative(&|params| {
        let visit = Visit { case: Case { params, keys: Vec::new() }, asked: Vec::new() };
        let visit = Rc::new(RefCell::new(visit));
        visits.borrow_mut().push(Rc::clone(&visit));
        Box::new(Spy(visit))
    });
    visits.into_inner().iter().any(|visit| is_so(&visit.borrow()))
}

fn assert_tried(edge: &str, has_it: fn(&Case) -> bool) {
    assert!(
        some_visit(|visit| has_it(&visit.case)),
        "No case has {edge}, so a fault that needs that would pass."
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
    assert_tried("fewer than 64 bits", |case| case.params.bits() < 64);
    assert_tried("over 1,500 bits", |case| case.params.bits() > 1_500);
    assert_tried("just 1 hash", |case| case.params.hashes() == 1);
    assert_tried("16 hashes", |case| case.params.hashes() == 16);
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
    assert_tried("a key of 40 bytes", |case| case.keys.iter().any(|key| key.len() == 40));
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
    assert_tried("20 keys", |case| case.keys.len() == 20);
    assert!(
        !some_visit(|visit| visit.case.keys.iter().any(|key| !visit.asked.contains(key))),
        "Some keys are inserted, but not looked for after the last insert."
    );
}
