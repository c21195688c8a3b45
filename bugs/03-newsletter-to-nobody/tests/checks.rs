use std::iter;

use subject::{Contact, DoNotMail};
use testkit::{Rate, assert_all_present, check, keys, text};

/// An address book in which the first `gone` contacts have unsubscribed.
fn book(contacts: usize, gone: usize) -> impl Iterator<Item = Contact> {
    (0..contacts)
        .map(move |n| Contact { address: format!(" Reader{n} "), has_unsubscribed: n < gone })
}

fn build(contacts: impl Iterator<Item = Contact>) -> DoNotMail {
    DoNotMail::build(contacts)
        .unwrap_or_else(|error| panic!("The list could not be built: {error}"))
}

fn assert_works(contacts: impl Iterator<Item = Contact>, gone: usize) {
    let list = build(contacts);
    assert_all_present(&keys("reader", gone), |address| list.suppresses(text(address)));
    Rate::at_capacity(gone.max(100), 0.001)
        .assert_not_exceeded(10_000, |address| list.suppresses(text(address)));
}

#[check]
fn the_pilot_customers_reach_their_readers() {
    assert_works(book(500, 80), 80);
    assert_works(book(500, 0), 0);
}

#[check]
fn few_unsubscribes_take_little_memory() {
    for gone in [100, 1_000] {
        let (bytes, enough) = (build(book(50_000, gone)).size_in_bytes(), gone * 18 / 10);
        assert!(
            bytes <= 10 * gone,
            "{gone} unsubscribes take {bytes} bytes; about {enough} would do."
        );
    }
}

#[check]
fn the_biggest_customer_reaches_its_readers() {
    assert_works(book(120_000, 100_000), 100_000);
}

#[check]
fn so_does_one_whose_contacts_come_from_a_database_cursor() {
    let mut rows = book(6_000, 5_000);
    assert_works(iter::from_fn(|| rows.next()), 5_000);
}
