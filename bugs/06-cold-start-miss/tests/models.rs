// The real atomic, which the model does not see: counting must not synchronise the threads.
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use bloom_filter::{BloomFilter, Params};
use modelled::{Blocklist, Feed};
use testkit::check;

const PHISH: &str = "phish.example";

fn params() -> Params {
    Params::new(8, 1, 0).unwrap()
}

struct OneHost<'a> {
    downloads: &'a AtomicUsize,
}

impl Feed for OneHost<'_> {
    fn download(&self) -> Vec<u64> {
        self.downloads.fetch_add(1, Relaxed);
        let mut filter = BloomFilter::new(params());
        filter.insert(PHISH.as_bytes());
        filter.into_words()
    }
}

/// Sends two first requests at once. Returns their answers and the number of downloads.
fn cold_start() -> ((bool, bool), usize) {
    let downloads = AtomicUsize::new(0);
    let list = Blocklist::new(OneHost { downloads: &downloads }, params());
    let request = ("a first request", || list.is_suspect(PHISH));
    (model::race(request, request), downloads.load(Relaxed))
}

#[check]
fn the_very_first_requests_are_protected() {
    model::check(|| {
        assert!(cold_start().0 == (true, true), "{PHISH:?} is on the list but was let through.")
    });
}

#[check]
fn a_busy_start_pays_for_one_download() {
    model::check(|| {
        let (_, downloads) = cold_start();
        assert!(downloads == 1, "The list was downloaded {downloads} times.");
    });
}

#[check]
fn warm_requests_do_not_queue() {
    model::check(|| {
        let downloads = AtomicUsize::new(0);
        let list = Blocklist::new(OneHost { downloads: &downloads }, params());
        list.is_suspect(PHISH);
        let request = ("a later request", || list.is_suspect(PHISH));
        model::while_suspended(request, request);
    });
}
