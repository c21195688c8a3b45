use subject::{Url, Visited};
use testkit::{Rate, assert_all_present, check, keys, text};

const PAGES: usize = 32_000;

fn front_page(host: &[u8]) -> Url<'_> {
    Url { host: text(host), path: "/" }
}

/// As on a real site, the paths begin alike and end alike.
fn articles(name: &str, count: usize) -> Vec<Vec<u8>> {
    let path = |number| format!("/encyclopedia/articles/{name}-{number}/index.html").into_bytes();
    (0..count).map(path).collect()
}

fn article(path: &[u8]) -> Url<'_> {
    Url { host: "encyclopedia.example", path: text(path) }
}

/// A full crawl: `count` pages of the encyclopedia, and the front pages of small sites.
fn crawl(count: usize) -> Visited {
    let visited = Visited::new(PAGES as u64, 0.01).unwrap();
    let (paths, hosts) = (articles("old", count), keys("site-", PAGES - count));
    paths.iter().for_each(|path| visited.insert(article(path)));
    hosts.iter().for_each(|host| visited.insert(front_page(host)));
    assert_all_present(&paths, |path| visited.contains(article(path)));
    assert_all_present(&hosts, |host| visited.contains(front_page(host)));
    visited
}

/// The spread is that of one shard.
fn target() -> Rate {
    Rate::at_capacity(PAGES / 16, 0.01)
}

#[check]
fn a_crawl_of_small_sites_meets_its_target() {
    let visited = crawl(0);
    target().assert_not_exceeded(5_000, |host| visited.contains(front_page(host)));
}

#[check]
fn it_fits_in_the_memory_that_there_is() {
    let bytes = Visited::new(PAGES as u64, 0.01).unwrap().size_in_bytes();
    assert!(bytes <= 48_000, "32,000 pages take {bytes} bytes, and there is room for 48,000.");
}

#[check]
fn the_encyclopedia_and_the_dentist_are_covered() {
    let visited = crawl(8_500);
    let lost = articles("new", 5_000).iter().filter(|path| visited.contains(article(path))).count();
    target().assert_hits_at_most(lost, 5_000);
    target().assert_not_exceeded(5_000, |host| visited.contains(front_page(host)));
}
