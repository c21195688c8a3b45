use std::cell::{Cell, RefCell};

use subject::{Index, Remote};
use testkit::{Rate, assert_all_present, check, keys};

#[derive(Default)]
struct Cache {
    digests: RefCell<Vec<Vec<u8>>>,
    listings: Cell<usize>,
}

impl Remote for Cache {
    fn put(&self, digest: &[u8], _: &[u8]) {
        self.digests.borrow_mut().push(digest.into());
    }

    fn list(&self, visit: &mut dyn FnMut(&[u8])) {
        self.listings.update(|listings| listings + 1);
        assert!(self.listings.get() <= 10, "The whole cache was listed more than ten times.");
        self.digests.borrow().iter().for_each(|digest| visit(digest));
    }
}

fn index_of(cache: &Cache, artefacts: usize) -> Index<'_, Cache> {
    let mut index = Index::new(cache).unwrap();
    keys("object-", artefacts).iter().for_each(|digest| index.store(digest, b"").unwrap());
    index
}

fn assert_misses_are_cheap(artefacts: usize) {
    let cache = Cache::default();
    let index = index_of(&cache, artefacts);
    Rate::at_capacity(artefacts, 0.01).assert_not_exceeded(10_000, |digest| index.may_have(digest));
    let bytes = -allocation_counter::measure(|| drop(index)).bytes_current;
    assert!(
        bytes <= 20 * artefacts as i64,
        "With {artefacts} artefacts the index takes {bytes} bytes. It should grow only as needed."
    );
}

#[check]
fn misses_are_cheap_in_the_first_week() {
    assert_misses_are_cheap(1_000);
}

#[check]
fn no_artefact_is_ever_lost() {
    let cache = Cache::default();
    let index = index_of(&cache, 5_000);
    assert_all_present(&keys("object-", 5_000), |digest| index.may_have(digest));
    assert!(index.capacity() >= 5_000, "5,000 artefacts, but a capacity of {}.", index.capacity());
}

#[check]
fn misses_are_still_cheap_a_year_later() {
    for artefacts in [1_500, 5_000, 64_000] {
        assert_misses_are_cheap(artefacts);
    }
}
