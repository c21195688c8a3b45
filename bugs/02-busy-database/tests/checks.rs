use std::cell::{Cell, RefCell};
use std::collections::HashMap;

use bloom_filter::Params;
use subject::{Database, Rejected, Tracking};
use testkit::{assert_all_present, check, keys, text};

#[derive(Default)]
struct Table {
    rows: RefCell<HashMap<String, String>>,
    reads: Cell<usize>,
}

impl Database for Table {
    type Draft = (String, String);

    fn prepare(&self, number: &str, address: &str) -> Result<Self::Draft, Rejected> {
        if address.is_empty() {
            return Err(Rejected("no address".into()));
        }
        if !address.contains(char::is_numeric) {
            return Err(Rejected("no house number".into()));
        }
        Ok((number.into(), address.into()))
    }

    fn commit(&self, (number, address): Self::Draft) {
        self.rows.borrow_mut().insert(number, address);
    }

    fn address_of(&self, number: &str) -> Option<String> {
        self.reads.update(|reads| reads + 1);
        self.rows.borrow().get(number).cloned()
    }
}

/// Registers 1,000 good labels and some bad ones, and returns how many of 5,000 typos cost a read.
fn reads_after(bad_labels: usize) -> usize {
    let table = Table::default();
    let tracking = Tracking::new(&table, Params::new(9_586, 7, 2).unwrap());
    let parcels = keys("PK", 990);
    for number in &parcels {
        tracking.register(text(number), "1 Quay Street").expect("the label is valid");
    }
    // Some are for real parcels, whose good labels come before or after.
    let late = keys("LATE", 10);
    let numbers = [keys("XX", bad_labels), parcels[..10].into(), late.clone()].concat();
    for (number, address) in numbers.iter().zip(["", "Quay Street"].iter().cycle()) {
        assert!(tracking.register(text(number), address).is_err(), "A bad label was accepted.");
    }
    for number in &late {
        tracking.register(text(number), "1 Quay Street").expect("the label is valid");
    }
    assert_all_present(&[parcels, late].concat(), |number| tracking.track(text(number)).is_some());
    table.reads.set(0);
    for typo in keys("typo", 5_000) {
        assert!(tracking.track(text(&typo)).is_none(), "A parcel was made up.");
    }
    table.reads.get()
}

fn assert_few(reads: usize) {
    assert!(reads <= 90, "{reads} of 5,000 typos reached the database; about 50 should.");
}

#[check]
fn parcels_are_found_and_typos_spare_the_database() {
    assert_few(reads_after(0));
}

#[check]
fn a_messy_shop_loses_nobody_a_parcel() {
    reads_after(4_000);
}

#[check]
fn typos_still_spare_the_database_after_tuesday() {
    assert_few(reads_after(4_000));
}
