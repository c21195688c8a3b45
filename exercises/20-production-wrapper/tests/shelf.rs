//! The store that the models use, and the maintenance that they do on it.

use std::collections::BTreeSet;

use bloom_filter::{BloomFilter, Params};
use model::sync::{Barrier, Mutex};
use modelled::{Service, ServiceError, Store, StoreError};
use testkit::quoted;

/// A store that refuses the key "bad".
#[derive(Default)]
pub struct Shelf {
    rows: Mutex<BTreeSet<Vec<u8>>>,
    /// If there is one, a scan waits here, as does a write of "slow prepare" or "slow commit".
    slow: Option<Barrier>,
}

impl Shelf {
    pub fn slow() -> Self {
        Self { slow: Some(Barrier::new(2)), ..Self::default() }
    }

    /// A service whose filter is one word, with the bits of `word`.
    pub fn serve(self, word: u64) -> Service<Self> {
        Service::with_filter(self, BloomFilter::from_words(one_word(0), vec![word]).unwrap())
    }

    pub fn has(&self, key: &[u8]) -> bool {
        self.rows.lock().unwrap().contains(key)
    }

    /// Runs `action` in the middle of another thread's slow scan or write.
    pub fn while_busy(&self, action: impl FnOnce()) {
        if let Some(barrier) = &self.slow {
            barrier.wait();
            action();
            barrier.wait();
        }
    }

    fn dawdle(&self) {
        if self.slow.is_some() {
            model::note("the store is slow: it goes on once the other calls have returned");
            self.while_busy(|| ());
        }
    }
}

impl Store for Shelf {
    type Row = ();
    type Prepared = Vec<u8>;

    fn prepare(&self, key: &[u8], (): ()) -> Result<Vec<u8>, StoreError> {
        if key == b"slow prepare" {
            self.dawdle();
        }
        if key == b"bad" { Err(StoreError("the row is refused".into())) } else { Ok(key.to_vec()) }
    }

    fn commit(&self, key: Vec<u8>) {
        if key == b"slow commit" {
            return self.dawdle();
        }
        let mut rows = self.rows.lock().unwrap();
        model::note(format!("the store gets {}", quoted(&key)));
        rows.insert(key);
    }

    /// An answer would need the lock, and a lookup that waited for that would take the blame.
    fn contains(&self, _: &[u8]) -> Result<bool, StoreError> {
        Err(StoreError("it is too busy to confirm a hit".into()))
    }

    fn scan(&self, visit: &mut dyn FnMut(&[u8])) -> Result<(), StoreError> {
        let rows = self.rows.lock().unwrap().clone();
        let names: Vec<_> = rows.iter().map(|key| quoted(key)).collect();
        model::note(format!("the scan finds [{}]", names.join(", ")));
        rows.iter().for_each(|key| visit(key));
        self.dawdle();
        Ok(())
    }
}

fn one_word(seed: u64) -> Params {
    Params::new(64, 1, seed).unwrap()
}

/// Maintenance that changes the filter. Each leaves it with one word and one hash.
#[derive(Clone, Copy)]
pub enum Job {
    Reload { seed: u64 },
    Rebuild,
}

impl Job {
    pub const MERGE: Self = Self::Reload { seed: 0 };
    pub const RESHAPE: Self = Self::Reload { seed: 1 };
    pub const ALL: [Self; 3] = [Self::MERGE, Self::RESHAPE, Self::Rebuild];

    pub fn name(self) -> &'static str {
        match self {
            Self::Reload { seed: 0 } => "reload",
            Self::Reload { .. } => "reload of another shape",
            Self::Rebuild => "rebuild",
        }
    }

    /// Puts `keys` in the store behind the service's back, then tells it by this job.
    pub fn import(self, service: &Service<Shelf>, keys: &[&[u8]]) -> Result<(), ServiceError> {
        keys.iter().for_each(|key| service.store().commit(key.to_vec()));
        let Self::Reload { seed } = self else { return service.rebuild(20, 0.5) };
        let mut filter = BloomFilter::new(one_word(seed));
        keys.iter().for_each(|key| filter.insert(key));
        service.reload(&bloom_snapshot::encode(&filter))
    }

    /// [`import`](Self::import), where nothing is shut down and so it must succeed.
    #[track_caller]
    pub fn run(self, service: &Service<Shelf>, keys: &[&[u8]]) {
        let outcome = self.import(service, keys);
        assert!(outcome.is_ok(), "The service is open, but a {} gave {outcome:?}.", self.name());
    }
}
