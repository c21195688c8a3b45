//! The store that the checks on real threads use.

use std::collections::BTreeSet;
use std::sync::Mutex;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicUsize};

use bloom_filter::{BloomFilter, Params};
use subject::{Store, StoreError};

#[derive(Default)]
pub struct Table {
    pub rows: Mutex<BTreeSet<Vec<u8>>>,
    pub scans: AtomicUsize,
    pub is_down: AtomicBool,
}

impl Table {
    pub fn of(keys: &[Vec<u8>]) -> Self {
        Self { rows: Mutex::new(keys.iter().cloned().collect()), ..Self::default() }
    }

    fn answer(&self) -> Result<(), StoreError> {
        if self.is_down.load(SeqCst) { Err(StoreError("it is down".into())) } else { Ok(()) }
    }
}

impl Store for Table {
    type Row = ();
    type Prepared = Vec<u8>;

    fn prepare(&self, key: &[u8], (): ()) -> Result<Vec<u8>, StoreError> {
        self.answer().map(|()| key.to_vec())
    }

    fn commit(&self, key: Vec<u8>) {
        self.rows.lock().unwrap().insert(key);
    }

    fn contains(&self, key: &[u8]) -> Result<bool, StoreError> {
        self.answer().map(|()| self.rows.lock().unwrap().contains(key))
    }

    fn scan(&self, visit: &mut dyn FnMut(&[u8])) -> Result<(), StoreError> {
        self.scans.fetch_add(1, SeqCst);
        self.answer()?;
        // A copy, so that writes go on and the scan misses them.
        let rows = self.rows.lock().unwrap().clone();
        rows.iter().for_each(|key| visit(key));
        Ok(())
    }
}

pub fn snapshot_of(params: Params, keys: &[Vec<u8>]) -> Vec<u8> {
    let mut filter = BloomFilter::new(params);
    keys.iter().for_each(|key| filter.insert(key));
    bloom_snapshot::encode(&filter)
}
