use std::cell::{Cell, RefCell};
use std::collections::BTreeSet;

use bloom_filter::Params;
use subject::{Shortener, Table, Taken};
use testkit::{Rate, assert_all_present, check, keys, text};

#[derive(Default)]
struct Links {
    slugs: RefCell<BTreeSet<String>>,
    was_read: Cell<bool>,
}

impl Table for Links {
    type Draft = String;

    fn prepare(&self, slug: &str, _: &str) -> Result<String, Taken> {
        Ok(slug.into())
    }

    fn commit(&self, slug: String) {
        self.slugs.borrow_mut().insert(slug);
    }

    fn target_of(&self, slug: &str) -> Option<String> {
        self.was_read.set(true);
        self.slugs.borrow().contains(slug).then(|| "/far/away".into())
    }

    fn scan(&self, visit: &mut dyn FnMut(&str)) {
        self.slugs.borrow().iter().for_each(|slug| visit(slug));
    }
}

#[check]
fn the_night_job_keeps_live_links_and_forgets_the_rest() {
    let links = Links::default();
    let shortener = Shortener::new(&links, Params::new(9_586, 7, 10).unwrap());
    let live = keys("live-", 1_000);
    for slug in live.iter().chain(&keys("expiring-", 4_000)) {
        shortener.create(text(slug), "/far/away").unwrap();
    }
    links.slugs.borrow_mut().retain(|slug| slug.starts_with("live-"));
    shortener.forget_expired();
    assert_all_present(&live, |slug| shortener.resolve(text(slug)).is_some());
    Rate::at_capacity(1_000, 0.01).assert_not_exceeded(5_000, |slug| {
        links.was_read.set(false);
        shortener.resolve(text(slug));
        links.was_read.get()
    });
}
