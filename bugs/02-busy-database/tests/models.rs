use bloom_filter::Params;
use model::sync::atomic::{AtomicBool, Ordering::SeqCst};
use modelled::{Database, Rejected, Tracking};
use testkit::check;

struct OneRow {
    is_visible: AtomicBool,
}

impl Database for OneRow {
    type Draft = ();

    fn prepare(&self, _: &str, _: &str) -> Result<(), Rejected> {
        Ok(())
    }

    fn commit(&self, (): ()) {
        self.is_visible.store(true, SeqCst);
    }

    fn address_of(&self, _: &str) -> Option<String> {
        self.is_visible.load(SeqCst).then(|| "1 Quay Street".into())
    }
}

#[check]
fn a_parcel_that_the_depot_sees_can_be_tracked() {
    model::check(|| {
        let table = OneRow { is_visible: AtomicBool::new(false) };
        let tracking = Tracking::new(&table, Params::new(16, 1, 0).unwrap());
        let scan = || table.address_of("PK1").is_some() && tracking.track("PK1").is_none();
        let (_, is_denied) = model::race(
            ("register(PK1)", || tracking.register("PK1", "1 Quay Street")),
            ("the depot", scan),
        );
        assert!(!is_denied, "PK1 is in the table, but the tracking page says it does not exist.");
    });
}
