use std::cell::{Cell, RefCell};
use std::collections::HashMap;

use bloom_filter::Params;
use subject::{Database, Rejected, Tracking};
use testkit::{Rate, assert_all_present, check, keys, text};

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
    let parcels = keys("PK", 1_000);
    for number in &parcels {
        tracking.register(text(number), "1 Quay Street").expect("the label is valid");
    }
    for number in keys("XX", bad_labels) {
        assert!(tracking.register(text(&number), "").is_err(), "A bad label was accepted.");
    }
    assert_all_present(&parcels, |number| tracking.track(text(number)).is_some());
    table.reads.set(0);
    for typo in keys("typo", 5_000) {
        assert!(tracking.track(text(&typo)).is_none(), "A parcel was made up.");
    }
    table.reads.get()
}

#[check]
fn parcels_are_found_and_typos_spare_the_database() {
    let reads = reads_after(0);
    Rate::at_capacity(1_000, 0.01).assert_hits_at_most(reads, 5_000);
}

#[check]
fn a_messy_shop_loses_nobody_a_parcel() {
    reads_after(4_000);
}

#[check]
fn typos_still_spare_the_database_after_tuesday() {
    Rate::at_capacity(1_000, 0.01).assert_hits_at_most(reads_after(4_000), 5_000);
}
