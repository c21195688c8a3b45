use std::cell::{Cell, RefCell};
use std::collections::HashSet;

use subject::Availability::{Free, Taken};
use subject::{Accounts, SignUp, Unavailable};
use testkit::{assert_all_present, check, keys, text};

#[derive(Default)]
struct Database {
    names: RefCell<HashSet<String>>,
    reads: Cell<usize>,
    is_down: Cell<bool>,
    /// Whether `create` times out after it has done its work.
    loses_replies: Cell<bool>,
}

impl Accounts for Database {
    fn exists(&self, name: &str) -> Result<bool, Unavailable> {
        self.reads.update(|reads| reads + 1);
        if self.is_down.get() { Err(Unavailable) } else { Ok(self.names.borrow().contains(name)) }
    }

    fn create(&self, name: &str) -> Result<bool, Unavailable> {
        if self.is_down.get() {
            return Err(Unavailable);
        }
        let is_new = self.names.borrow_mut().insert(name.into());
        if self.loses_replies.get() { Err(Unavailable) } else { Ok(is_new) }
    }
}

/// A marketplace that expected `expected` shops, and has 1,000.
fn marketplace(database: &Database, expected: u64) -> SignUp<'_, Database> {
    let mut service = SignUp::new(database, expected).unwrap();
    for name in keys("Shop", 1_000) {
        assert!(service.open_shop(text(&name)) == Ok(true), "A free name could not be had.");
    }
    service
}

#[check]
fn names_in_use_are_taken_and_keystrokes_are_cheap() {
    let database = Database::default();
    let service = marketplace(&database, 1_000);
    assert_all_present(&keys("SHOP", 1_000), |name| service.availability(text(name)) == Ok(Taken));
    database.reads.set(0);
    for name in keys("bakery", 5_000) {
        service.availability(text(&name)).unwrap();
    }
    let reads = database.reads.get();
    assert!(reads <= 20, "{reads} of 5,000 keystrokes reached the database; about 5 should.");
}

#[check]
fn a_name_that_nobody_has_is_free() {
    for expected in [1_000, 10] {
        let database = Database::default();
        let mut service = marketplace(&database, expected);
        for name in keys("bakery", 10_000).iter().map(|name| text(name)) {
            let answer = service.availability(name);
            assert!(answer == Ok(Free), "No shop is called {name:?}, but the page got {answer:?}.");
        }
        service.open_shop("bakery0").unwrap();
        let answer = service.availability("bakery0");
        assert!(answer == Ok(Taken), "\"bakery0\" has now opened, but the page got {answer:?}.");
    }
}

#[check]
fn an_outage_gives_no_wrong_answers() {
    let database = Database::default();
    let service = marketplace(&database, 10);
    database.is_down.set(true);
    for (name, wrong) in [("bakery", Taken), ("shop0", Free)] {
        assert!(
            service.availability(name) != Ok(wrong),
            "With the database down, {name:?} is wrongly shown as {wrong:?}."
        );
    }

    let database = Database::default();
    let mut service = marketplace(&database, 1_000);
    for (name, fault, truth) in
        [("florist", &database.is_down, Free), ("grocer", &database.loses_replies, Taken)]
    {
        fault.set(true);
        _ = service.open_shop(name);
        fault.set(false);
        let answer = service.availability(name);
        assert!(
            answer == Ok(truth),
            "Opening {name:?} ended in an error and left it {truth:?}, but the page got {answer:?}."
        );
    }
}
