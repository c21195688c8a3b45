use bloom_filter::Params;
use model::sync::atomic::{AtomicBool, Ordering::SeqCst};
use modelled::{Database, Rejected, Tracking};
use testkit::check;

/// A table with room for PK1 and PK2.
#[derive(Default)]
struct TwoRows {
    is_visible: [AtomicBool; 2],
}

fn row_of(number: &str) -> usize {
    usize::from(number == "PK2")
}

impl Database for TwoRows {
    type Draft = usize;

    fn prepare(&self, number: &str, address: &str) -> Result<usize, Rejected> {
        if address.contains(char::is_numeric) {
            Ok(row_of(number))
        } else {
            Err(Rejected("no house number".into()))
        }
    }

    fn commit(&self, row: usize) {
        self.is_visible[row].store(true, SeqCst);
    }

    fn address_of(&self, number: &str) -> Option<String> {
        self.is_visible[row_of(number)].load(SeqCst).then(|| "1 Quay Street".into())
    }
}

#[check]
fn a_parcel_that_the_depot_sees_can_be_tracked() {
    for (label, registers_first) in [("the depot", false), ("register(PK2), then the depot", true)]
    {
        model::check(|| {
            let table = TwoRows::default();
            let tracking = Tracking::new(&table, Params::new(64, 1, 0).unwrap());
            let scan = || {
                if registers_first {
                    tracking.register("PK2", "1 Quay Street").unwrap();
                }
                table.address_of("PK1").is_some() && tracking.track("PK1").is_none()
            };
            let (_, is_denied) = model::race(
                ("register(PK1)", || tracking.register("PK1", "1 Quay Street")),
                (label, scan),
            );
            assert!(
                !is_denied,
                "PK1 is in the table, but the tracking page says it does not exist."
            );
        });
    }
    model::check(|| {
        let table = TwoRows::default();
        let tracking = Tracking::new(&table, Params::new(64, 1, 0).unwrap());
        _ = model::race(
            ("register(PK1), turned down", || tracking.register("PK1", "Quay Street")),
            ("register(PK1), accepted", || tracking.register("PK1", "1 Quay Street").unwrap()),
        );
        assert!(
            tracking.track("PK1").is_some(),
            "One label for PK1 was accepted, but the tracking page says it does not exist."
        );
    });
}
