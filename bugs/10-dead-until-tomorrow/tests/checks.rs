use std::cell::{Cell, RefCell};
use std::collections::BTreeSet;

use bloom_filter::Params;
use subject::{Shortener, Table, Taken};
use testkit::{assert_all_present, check, keys, strangers, text};

#[derive(Default)]
struct Links {
    slugs: RefCell<BTreeSet<String>>,
    reads: Cell<usize>,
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
        self.reads.update(|reads| reads + 1);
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
    live.iter().for_each(|slug| shortener.create(text(slug), "/far/away").unwrap());
    for night in 1..=2 {
        for slug in keys(&format!("expiring-{night}-"), 4_000) {
            shortener.create(text(&slug), "/far/away").unwrap();
        }
        links.slugs.borrow_mut().retain(|slug| slug.starts_with("live-"));
        shortener.forget_expired();

        assert_all_present(&live, |slug| shortener.resolve(text(slug)).is_some());
        links.reads.set(0);
        strangers(5_000).iter().for_each(|slug| _ = shortener.resolve(text(slug)));
        let reads = links.reads.get();
        assert!(
            reads <= 90,
            "After night {night}, {reads} of 5,000 random slugs reached the table; about 50 should."
        );
    }
}
