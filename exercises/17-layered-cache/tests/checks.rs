use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::sync::Mutex;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicUsize};

use bloom_filter::Params;
use subject::{Cache, Source, SourceError, Value};
use testkit::{Rate, assert_all_present, check, keys, quoted, strangers};

#[derive(Default)]
struct Table {
    rows: Mutex<BTreeMap<Vec<u8>, Value>>,
    reads: AtomicUsize,
    is_down: AtomicBool,
}

impl Table {
    fn answer(&self) -> Result<(), SourceError> {
        if self.is_down.load(SeqCst) { Err(SourceError("it is down".into())) } else { Ok(()) }
    }
}

impl Source for Table {
    type Prepared = (Vec<u8>, Value);

    fn scan(&self, visit: &mut dyn FnMut(&[u8])) -> Result<(), SourceError> {
        self.rows.lock().unwrap().keys().for_each(|key| visit(key));
        self.answer()
    }

    fn read(&self, key: &[u8]) -> Result<Option<Value>, SourceError> {
        self.reads.fetch_add(1, SeqCst);
        self.answer().map(|()| self.rows.lock().unwrap().get(key).cloned())
    }

    fn prepare(&self, key: &[u8], value: Value) -> Result<Self::Prepared, SourceError> {
        self.answer().map(|()| (key.to_vec(), value))
    }

    fn commit(&self, (key, value): Self::Prepared) {
        self.rows.lock().unwrap().insert(key, value);
    }
}

fn open(table: Table, capacity: usize) -> Result<Cache<Table>, SourceError> {
    Cache::new(table, NonZeroUsize::new(capacity).unwrap(), Params::new(9_586, 7, 17).unwrap())
}

/// A cache over the rows `k0` to `k999`, each of which holds its own key.
fn catalogue(capacity: usize) -> Cache<Table> {
    let rows = keys("k", 1_000).into_iter().map(|key| (key.clone(), key.into())).collect();
    open(Table { rows: Mutex::new(rows), ..Table::default() }, capacity).unwrap()
}

fn reads_caused(cache: &Cache<Table>, key: &[u8]) -> usize {
    let before = cache.source().reads.load(SeqCst);
    cache.get(key).unwrap();
    cache.source().reads.load(SeqCst) - before
}

#[track_caller]
fn assert_gets_cached(cache: &Cache<Table>, key: &str, when: &str) {
    let [_, reads] = [key; 2].map(|key| reads_caused(cache, key.as_bytes()));
    assert!(reads == 0, "{when}, {key:?} is no longer cached: each get of it reads the source.");
}

#[check]
fn rows_old_and_new_are_all_found() {
    let cache = catalogue(10);
    let holds_itself = |key: &[u8]| cache.get(key).unwrap().as_deref() == Some(key);
    assert_all_present(&keys("k", 1_000), holds_itself);
    for key in keys("later-", 100) {
        cache.put(&key, key.clone().into()).unwrap();
    }
    assert_all_present(&keys("later-", 100), holds_itself);

    cache.get(b"k0").unwrap();
    cache.get(b"k1").unwrap();
    cache.put(b"k0", b"changed"[..].into()).unwrap();
    let found = cache.get(b"k0").unwrap();
    assert!(found.as_deref() == Some(b"changed"), "After a put, get returns the old value.");
    assert_gets_cached(&cache, "k0", "After a put");
    assert!(reads_caused(&cache, b"k1") == 0, "A put of one key dropped another's cached value.");
}

#[check]
fn absent_keys_rarely_reach_the_source() {
    let cache = catalogue(10);
    for key in strangers(10_000) {
        assert!(cache.get(&key) == Ok(None), "A key that is not in the source has a value.");
    }
    let reads = cache.source().reads.load(SeqCst);
    Rate::of_filter(9_586, 7, 1_000).assert_hits_at_most(reads, 10_000);
}

#[check]
fn the_most_recently_used_values_stay_cached() {
    let cache = catalogue(2);
    let requests = ["k1", "k2", "k1", "k3", "k1", "k2"];
    let reads = requests.map(|key| reads_caused(&cache, key.as_bytes()));
    let expected = [1, 1, 0, 1, 0, 1];
    assert!(
        reads == expected,
        "With room for two values, {requests:?} read the source {reads:?} times, not {expected:?}."
    );
}

#[check]
fn errors_and_absences_leave_no_trace() {
    let down = Table { is_down: true.into(), ..Table::default() };
    assert!(open(down, 1).is_err(), "The scan failed, so the filter may lack keys, yet new is Ok.");

    let cache = catalogue(10);
    cache.source().is_down.store(true, SeqCst);
    assert!(cache.get(b"k1").is_err(), "The read failed, but get did not say so.");
    for key in strangers(2_000).into_iter().chain([b"k2".to_vec()]) {
        assert!(cache.put(&key, [].into()).is_err(), "The source refused a row, but put is Ok.");
    }
    cache.source().is_down.store(false, SeqCst);
    assert!(cache.get(b"k1").unwrap().is_some(), "A failed read was remembered as an absence.");
    let found = cache.get(b"k2").unwrap();
    assert!(found.as_deref() == Some(b"k2"), "A put was refused, but get has lost the old value.");
    assert_gets_cached(&cache, "k1", "After a failed read and some refused puts");
    assert_gets_cached(&cache, "k2", "After a refused put");
    let reads: usize = strangers(2_000).iter().map(|key| reads_caused(&cache, key)).sum();
    assert!(reads < 100, "{reads} of 2000 rows that the source refused got past the filter.");

    let is_false_positive = |key: &Vec<u8>| reads_caused(&cache, key) > 0;
    if let Some(key) = keys("absent-", 2_000).into_iter().find(is_false_positive) {
        assert!(
            is_false_positive(&key),
            "{} is absent, and only the first get of it read the source: an absence was cached.",
            quoted(&key)
        );
    }
}
