//! Task 17 against an LRU alone, when three requests in ten are for absent keys.

use std::hint::black_box;
use std::num::NonZeroUsize;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use benchmarks::{Comparison, summarise};
use bloom_filter::{Params, mix};
use lru::LruCache;

const ROWS: usize = 10_000;
const CACHED: NonZeroUsize = NonZeroUsize::new(100).unwrap();
const REQUESTS: usize = 4_000;
const READ_TIME: Duration = Duration::from_micros(20);

struct SlowTable;

impl SlowTable {
    /// Spins, since no sleep is this short.
    fn look_up(&self, key: &[u8]) -> Option<Arc<[u8]>> {
        let start = Instant::now();
        while start.elapsed() < READ_TIME {}
        key.starts_with(b"row-").then(|| key.into())
    }
}

/// Each crate has a `Source` trait and a `Cache` of its own.
macro_rules! contender {
    ($function:ident, $krate:ident, $name:literal) => {
        impl $krate::Source for SlowTable {
            type Prepared = ();
            fn scan(&self, visit: &mut dyn FnMut(&[u8])) -> Result<(), $krate::SourceError> {
                testkit::keys("row-", ROWS).iter().for_each(|key| visit(key));
                Ok(())
            }
            fn read(&self, key: &[u8]) -> Result<Option<Arc<[u8]>>, $krate::SourceError> {
                Ok(self.look_up(key))
            }
            fn prepare(&self, _: &[u8], _: Arc<[u8]>) -> Result<(), $krate::SourceError> {
                Err($krate::SourceError("the table is read-only".into()))
            }
            fn commit(&self, (): ()) {}
        }

        fn $function(comparison: &mut Comparison, requests: &[Vec<u8>]) {
            let params = Params::new(95_851, 7, 17).unwrap();
            let new = || $krate::Cache::new(SlowTable, CACHED, params).unwrap();
            comparison.time($name, new, |cache| {
                requests.iter().for_each(|key| drop(black_box(cache.get(key))));
            });
        }
    };
}

contender!(time_reference, bloom_cache, "reference");
#[cfg(feature = "yours-layered-cache")]
contender!(time_yours, task_17, "yours");

fn time_lru_alone(comparison: &mut Comparison, requests: &[Vec<u8>]) {
    let new = || Mutex::new(LruCache::new(CACHED));
    comparison.time("no filter", new, |recent| {
        for key in requests {
            let cached = recent.lock().unwrap().get(key).cloned();
            if black_box(cached).is_none()
                && let Some(value) = SlowTable.look_up(key)
            {
                recent.lock().unwrap().put(key.clone(), value);
            }
        }
    });
}

fn main() {
    let loads = [("hot: the rows in demand fit the LRU", CACHED.get()), ("cold: 1% fit", ROWS)];
    let comparisons = loads.map(|(title, rows_in_demand)| {
        let request = |index: u64| match index % 10 {
            0..3 => format!("absent-{index}").into_bytes(),
            _ => format!("row-{}", mix(index) % rows_in_demand as u64).into_bytes(),
        };
        let requests: Vec<_> = (0..REQUESTS as u64).map(request).collect();
        let mut comparison = Comparison::new(title, REQUESTS);
        time_lru_alone(&mut comparison, &requests);
        time_reference(&mut comparison, &requests);
        #[cfg(feature = "yours-layered-cache")]
        time_yours(&mut comparison, &requests);
        comparison
    });
    summarise(&comparisons);
}
