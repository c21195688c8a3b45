use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};

use bloom_filter::{BloomFilter, Params};
use subject::{Blocklist, Feed};
use testkit::{Rate, assert_all_present, check, keys};

struct Published<'a> {
    downloads: &'a AtomicUsize,
}

fn params() -> Params {
    Params::new(9_586, 7, 6).unwrap()
}

impl Feed for Published<'_> {
    fn download(&self) -> Vec<u64> {
        self.downloads.fetch_add(1, SeqCst);
        let mut filter = BloomFilter::new(params());
        keys("phish-", 1_000).iter().for_each(|host| filter.insert(host));
        filter.into_words()
    }
}

#[check]
fn listed_hosts_are_flagged_and_few_others() {
    let downloads = AtomicUsize::new(0);
    let list = Blocklist::new(Published { downloads: &downloads }, params());
    let is_suspect = |host: &[u8]| list.is_suspect(str::from_utf8(host).unwrap());
    assert_all_present(&keys("phish-", 1_000), is_suspect);
    Rate::of_filter(9_586, 7, 1_000).assert_not_exceeded(10_000, is_suspect);
}

#[check]
fn the_list_is_fetched_on_first_use() {
    let downloads = AtomicUsize::new(0);
    let list = Blocklist::new(Published { downloads: &downloads }, params());
    assert!(downloads.load(SeqCst) == 0, "The list was downloaded before any link was seen.");
    list.is_suspect("example.com");
    list.is_suspect("example.org");
    assert!(downloads.load(SeqCst) == 1, "Two lookups caused {downloads:?} downloads.");
}
