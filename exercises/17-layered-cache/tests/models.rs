use std::collections::BTreeMap;
use std::num::NonZeroUsize;

use bloom_filter::Params;
use model::sync::{Mutex, mpsc};
use modelled::{Cache, Source, SourceError, Value};
use testkit::check;

struct Table {
    rows: Mutex<BTreeMap<Vec<u8>, Value>>,
    /// Called at the start of the next read, to make it slow. The model does not see this lock.
    delay: std::sync::Mutex<Option<Box<dyn FnOnce() + Send>>>,
}

impl Source for Table {
    type Prepared = (Vec<u8>, Value);

    fn scan(&self, visit: &mut dyn FnMut(&[u8])) -> Result<(), SourceError> {
        self.rows.lock().unwrap().keys().for_each(|key| visit(key));
        Ok(())
    }

    fn read(&self, key: &[u8]) -> Result<Option<Value>, SourceError> {
        let delay = self.delay.lock().unwrap().take();
        if let Some(delay) = delay {
            delay();
        }
        let rows = self.rows.lock().unwrap();
        model::note(format!("the source reads {:?}", rows.get(key).map(|value| value[0])));
        Ok(rows.get(key).cloned())
    }

    fn prepare(&self, key: &[u8], value: Value) -> Result<Self::Prepared, SourceError> {
        Ok((key.to_vec(), value))
    }

    fn commit(&self, (key, value): Self::Prepared) {
        let mut rows = self.rows.lock().unwrap();
        model::note(format!("the source commits {}", value[0]));
        rows.insert(key, value);
    }
}

/// Every row holds 1.
fn cache_over(keys: &[&str]) -> Cache<Table> {
    let rows = keys.iter().map(|key| (key.as_bytes().to_vec(), [1].into())).collect();
    let table = Table { rows: Mutex::new(rows), delay: None.into() };
    Cache::new(table, NonZeroUsize::MIN, Params::new(64, 1, 0).unwrap()).unwrap()
}

fn price(cache: &Cache<Table>) -> Option<u8> {
    cache.get(b"price").unwrap().map(|value| value[0])
}

fn set_price(cache: &Cache<Table>, price: u8) {
    cache.put(b"price", [price].into()).unwrap();
}

/// For when the race is over.
#[track_caller]
fn assert_later_get(cache: &Cache<Table>) {
    let stored = cache.source().rows.lock().unwrap()[&b"price"[..]][0];
    let served = price(cache);
    assert!(
        served == Some(stored),
        "After both threads had finished, a later get returned {served:?}.\n\
         That came from the cache, for the source holds {stored}."
    );
}

#[check]
fn a_slow_get_never_caches_an_outdated_value() {
    for is_cached in [false, true] {
        model::check(|| {
            let cache = cache_over(&["price"]);
            if is_cached {
                price(&cache);
            }
            model::race(("get", || price(&cache)), ("put(2)", || set_price(&cache, 2)));
            assert_later_get(&cache);
        });
    }
    model::check(|| {
        let cache = cache_over(&["price"]);
        let put_and_get = || {
            set_price(&cache, 2);
            price(&cache)
        };
        let (_, first) = model::race(("get", || price(&cache)), ("put(2), get", put_and_get));
        assert!(first == Some(2), "put(2) has returned, but its thread's get returns {first:?}.");
        assert_later_get(&cache);
    });
    // The put finds a value cached, though a read is still under way.
    model::check(|| {
        let cache = cache_over(&["price"]);
        let get_and_put = || {
            price(&cache);
            set_price(&cache, 2);
        };
        model::race(("get", || price(&cache)), ("get, put(2)", get_and_put));
        assert_later_get(&cache);
    });
    model::check(|| {
        let cache = cache_over(&["price"]);
        let put_and_crowd_out = || {
            set_price(&cache, 2);
            cache.put(b"stock", [7].into()).unwrap();
            cache.get(b"stock").unwrap();
        };
        model::race(
            ("get", || price(&cache)),
            ("put(2), then put and get another key", put_and_crowd_out),
        );
        assert_later_get(&cache);
    });
}

#[check]
fn racing_puts_leave_cache_and_source_agreed() {
    for rows in [&["price"][..], &[]] {
        model::check(|| {
            let cache = cache_over(rows);
            model::race(("put(2)", || set_price(&cache, 2)), ("put(3)", || set_price(&cache, 3)));
            assert_later_get(&cache);
        });
    }
    model::check(|| {
        let cache = cache_over(&["price"]);
        let put_and_get = || {
            set_price(&cache, 2);
            price(&cache)
        };
        model::race(("put(2), get", put_and_get), ("put(3)", || set_price(&cache, 3)));
        assert_later_get(&cache);
    });
}

#[check]
fn a_committed_row_is_never_reported_absent() {
    model::check(|| {
        let cache = cache_over(&[]);
        let look = || {
            let is_stored = !cache.source().rows.lock().unwrap().is_empty();
            is_stored && price(&cache).is_none()
        };
        let ((), is_denied) =
            model::race(("put", || set_price(&cache, 2)), ("sees the row, then get", look));
        assert!(!is_denied, "The row was in the source, and then get reported it absent.");
    });
}

/// Makes the next read report to `began`, and then wait until the returned sender is dropped.
fn delay_next_read(cache: &Cache<Table>, began: mpsc::Sender<()>) -> mpsc::Sender<()> {
    let (hold, release) = mpsc::channel();
    *cache.source().delay.lock().unwrap() = Some(Box::new(move || {
        began.send(()).unwrap();
        _ = release.recv();
    }));
    hold
}

#[check]
fn a_slow_read_holds_up_nobody_else() {
    for (key, which) in [(&b"price"[..], "another key"), (b"slow", "the same key")] {
        model::check(|| {
            let cache = &cache_over(&["slow", "price"]);
            let (began, reads) = mpsc::channel();
            let first_read = delay_next_read(cache, began.clone());
            let get_slowly = || {
                cache.get(b"slow").unwrap();
                // In place of a second read, if there was none.
                began.send(()).unwrap();
            };
            let use_cache = || {
                cache.get(key).unwrap();
                cache.put(key, [2].into()).unwrap();
            };
            let meanwhile = {
                let began = began.clone();
                move || {
                    reads.recv().unwrap();
                    use_cache();
                    // A get that the put has overtaken may read again, and that read is slow too.
                    let second_read = delay_next_read(cache, began);
                    drop(first_read);
                    reads.recv().unwrap();
                    let _if_unused = cache.source().delay.lock().unwrap().take();
                    cache.put(key, [3].into()).unwrap();
                    drop(second_read);
                    // The get has one more message to send.
                    reads
                }
            };
            model::race(
                ("a slow get", get_slowly),
                (&format!("get and put of {which}, meanwhile"), meanwhile),
            );
        });
    }
}
