//! Sets up a key that inserts and removes alone can move between its buckets.

use std::collections::HashMap;

use modelled::CuckooFilter;
use subject::Place;
use testkit::{keys, quoted};

use super::{holding, keys_for, real};

/// Two keys with one fingerprint and the same two buckets, in opposite orders if there are such.
fn twins() -> (Vec<u8>, Vec<u8>) {
    let (filter, mut earlier) = (real(0), HashMap::new());
    let twins = keys("k", 4_000).into_iter().find_map(|key| {
        let Place { fingerprint, buckets: [first, second] } = filter.place_of(&key);
        let twin = earlier.get(&(fingerprint, second, first)).filter(|_| first != second).cloned();
        earlier.insert((fingerprint, first, second), key.clone());
        Some((key, twin?))
    });
    twins.unwrap_or((b"apple".to_vec(), b"apple".to_vec()))
}

/// A key that changes buckets with no kick. It is crowded into its second bucket, and then its twin
/// into its first. Removing the twin takes the key's copy and leaves the twin's, which is a move by
/// another name.
pub struct Wanderer {
    pub key: Vec<u8>,
    pub twin: Vec<u8>,
    crowd: Vec<Vec<u8>>,
}

impl Wanderer {
    pub fn new() -> Self {
        let (key, twin) = twins();
        let [first, second] = real(0).place_of(&key).buckets;
        let crowd = [keys_for(first, 4), vec![key.clone()], keys_for(second, 3)].concat();
        Self { key, twin, crowd }
    }

    pub fn table(&self) -> CuckooFilter {
        let filter = holding(0, &self.crowd);
        filter.remove(&self.crowd[0]);
        filter
    }

    #[track_caller]
    pub fn assert_found(&self, found: bool) {
        assert!(
            found,
            "{} was in the filter throughout, but is reported absent.\n\
             {} has the same fingerprint and buckets, so a remove may take either copy.\n\
             The key can thus change buckets behind a lookup's back, each time that it looks.",
            quoted(&self.key),
            quoted(&self.twin)
        );
    }
}

pub fn come_and_go(filter: &CuckooFilter, visitor: &[u8]) {
    filter.insert(visitor).expect("there is room");
    filter.remove(visitor);
}
