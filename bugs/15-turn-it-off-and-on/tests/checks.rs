use std::cell::{Cell, RefCell};
use std::collections::HashMap;

use bloom_filter::Params;
use subject::{Card, Duplicate, Portal};
use testkit::{assert_all_present, check, keys, strangers, text};

#[derive(Default)]
struct Vouchers {
    nights_left: RefCell<HashMap<String, u32>>,
    reads: Cell<usize>,
    scans: Cell<usize>,
}

impl Card for Vouchers {
    type Draft = (String, u32);

    fn prepare(&self, code: &str, nights: u32) -> Result<Self::Draft, Duplicate> {
        Ok((code.into(), nights))
    }

    fn commit(&self, (code, nights): Self::Draft) {
        self.nights_left.borrow_mut().insert(code, nights);
    }

    fn holds(&self, code: &str) -> bool {
        self.reads.update(|reads| reads + 1);
        self.nights_left.borrow().contains_key(code)
    }

    fn purge_expired(&self) {
        self.nights_left.borrow_mut().retain(|_, nights| *nights > 0);
    }

    fn codes(&self) -> Vec<String> {
        self.scans.update(|scans| scans + 1);
        self.nights_left.borrow().keys().cloned().collect()
    }
}

fn power_on(card: &Vouchers) -> Portal<'_, Vouchers> {
    Portal::power_on(card, Params::new(9_586, 7, 15).unwrap())
}

fn check_in(portal: &mut Portal<Vouchers>, codes: &[Vec<u8>], nights: u32) {
    codes.iter().for_each(|code| portal.issue(text(code), nights).unwrap());
}

fn assert_healthy(portal: &Portal<Vouchers>, card: &Vouchers, guests: &[Vec<u8>]) {
    assert_all_present(guests, |code| portal.accepts(text(code)));
    card.reads.set(0);
    for typo in strangers(5_000) {
        assert!(!portal.accepts(text(&typo)), "A mistyped code was accepted.");
    }
    let reads = card.reads.get();
    assert!(reads <= 90, "{reads} of 5,000 mistyped codes reached the card; about 50 should.");
}

#[check]
fn all_is_well_after_a_restart() {
    let (card, guests) = (Vouchers::default(), keys("room-", 1_000));
    guests.iter().for_each(|code| card.commit((text(code).into(), 2)));
    assert_healthy(&power_on(&card), &card, &guests);
}

#[check]
fn checking_in_is_quick() {
    let card = Vouchers::default();
    let mut portal = power_on(&card);
    card.scans.set(0);
    for code in keys("room-", 50) {
        portal.issue(text(&code), 2).unwrap();
        portal.accepts(text(&code));
    }
    assert!(
        card.scans.get() == 0,
        "50 check-ins and logins read the whole card {} times.",
        card.scans.get()
    );
}

#[check]
fn a_coach_party_gets_online() {
    let (card, guests) = (Vouchers::default(), keys("coach-", 50));
    let mut portal = power_on(&card);
    check_in(&mut portal, &guests, 2);
    assert_healthy(&portal, &card, &guests);
}

#[check]
fn the_box_can_be_left_on_all_season() {
    let (card, guests) = (Vouchers::default(), keys("staying-", 1_000));
    let mut portal = power_on(&card);
    check_in(&mut portal, &keys("departed-", 4_000), 0);
    check_in(&mut portal, &guests, 2);
    portal.nightly();
    assert_healthy(&portal, &card, &guests);
    assert!(!portal.accepts("departed-0"), "A guest has left, but the voucher still works.");
}
