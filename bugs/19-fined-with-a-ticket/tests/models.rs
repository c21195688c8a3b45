use std::collections::BTreeSet;

use bloom_filter::Params;
use model::sync::Mutex;
use modelled::{Parking, Sessions};
use testkit::check;

#[derive(Default)]
struct Database {
    plates: Mutex<BTreeSet<String>>,
}

impl Sessions for Database {
    fn create(&self, plate: &str) -> bool {
        self.plates.lock().unwrap().insert(plate.into())
    }

    fn delete(&self, plate: &str) -> bool {
        self.plates.lock().unwrap().remove(plate)
    }

    fn exists(&self, plate: &str) -> bool {
        self.plates.lock().unwrap().contains(plate)
    }
}

#[check]
fn nobody_is_fined_when_a_retry_overtakes_its_original() {
    model::check(|| {
        let database = Database::default();
        let parking = Parking::new(&database, Params::new(1, 1, 0).unwrap());
        parking.start("STAYING");
        parking.start("LEAVING");
        let stop = ("stop(LEAVING)", || parking.stop("LEAVING"));
        model::race(stop, stop);
        assert!(!parking.is_unpaid("STAYING"), "STAYING has a running session, but was fined.");
    });
    model::check(|| {
        let database = Database::default();
        let parking = Parking::new(&database, Params::new(1, 1, 0).unwrap());
        parking.start("LEAVING");
        model::race(
            ("start(LEAVING), a retry", || parking.start("LEAVING")),
            ("stop(LEAVING)", || parking.stop("LEAVING")),
        );
        let is_fined = database.exists("LEAVING") && parking.is_unpaid("LEAVING");
        assert!(!is_fined, "LEAVING has a running session, but was fined.");
    });
}

#[check]
fn a_session_counts_from_the_moment_that_it_exists() {
    model::check(|| {
        let database = Database::default();
        let parking = Parking::new(&database, Params::new(1, 1, 0).unwrap());
        let ((), is_fined) = model::race(
            ("start(ARRIVING)", || parking.start("ARRIVING")),
            ("the van", || database.exists("ARRIVING") && parking.is_unpaid("ARRIVING")),
        );
        assert!(!is_fined, "ARRIVING has a running session, but was fined.");
    });
}

type Request = fn(&Parking<Database>);

#[check]
fn a_session_counts_for_as_long_as_it_exists() {
    let requests: [(_, Request); 3] = [
        ("stop(PARKED)", |parking| parking.stop("PARKED")),
        ("stop(AT HOME)", |parking| parking.stop("AT HOME")),
        ("start(PARKED), a retry", |parking| parking.start("PARKED")),
    ];
    for (label, request) in requests {
        model::check(|| {
            let database = Database::default();
            let parking = Parking::new(&database, Params::new(1, 1, 0).unwrap());
            parking.start("PARKED");
            let ((), is_fined) = model::race(
                (label, || request(&parking)),
                ("the van", || parking.is_unpaid("PARKED") && database.exists("PARKED")),
            );
            assert!(!is_fined, "PARKED has a running session, but was fined.");
        });
    }
}
