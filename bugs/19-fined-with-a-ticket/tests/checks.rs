use std::cell::{Cell, RefCell};
use std::collections::HashSet;

use bloom_filter::Params;
use subject::{Parking, Sessions};
use testkit::{check, keys, strangers, text};

#[derive(Default)]
struct Database {
    plates: RefCell<HashSet<String>>,
    reads: Cell<usize>,
}

impl Sessions for Database {
    fn create(&self, plate: &str) -> bool {
        self.plates.borrow_mut().insert(plate.into())
    }

    fn delete(&self, plate: &str) -> bool {
        self.plates.borrow_mut().remove(plate)
    }

    fn exists(&self, plate: &str) -> bool {
        self.reads.update(|reads| reads + 1);
        self.plates.borrow().contains(plate)
    }
}

/// 1,000 drivers pay and stay, `others` come and go, and then the van comes round.
fn assert_a_fair_day(others: impl Fn(&Parking<Database>)) {
    let (database, parked) = (Database::default(), keys("PAID", 1_000));
    let parking = Parking::new(&database, Params::new(9_586, 7, 19).unwrap());
    parked.iter().for_each(|plate| parking.start(text(plate)));
    others(&parking);
    let fined = parked.iter().filter(|plate| parking.is_unpaid(text(plate))).count();
    assert!(fined == 0, "{fined} of 1,000 drivers with a running session were fined.");
    database.reads.set(0);
    for plate in strangers(2_000) {
        assert!(parking.is_unpaid(text(&plate)), "A driver with no session was let off.");
    }
    let reads = database.reads.get();
    assert!(reads <= 46, "{reads} of 2,000 unpaid plates reached the database; about 20 should.");
}

#[check]
fn drivers_come_and_go() {
    assert_a_fair_day(|parking| {
        // Each parks twice in the day.
        for plate in [strangers(2_000), strangers(2_000)].concat() {
            parking.start(text(&plate));
            parking.start(text(&plate));
            parking.stop(text(&plate));
        }
    });
}

#[check]
fn nobody_is_fined_when_others_log_out() {
    assert_a_fair_day(|parking| {
        keys("SAVED", 1_000).iter().for_each(|plate| parking.stop(text(plate)))
    });
}

#[check]
fn nobody_is_fined_when_others_have_a_poor_signal() {
    assert_a_fair_day(|parking| {
        for plate in keys("RETRY", 1_000) {
            parking.start(text(&plate));
            parking.stop(text(&plate));
            parking.stop(text(&plate));
        }
    });
}
