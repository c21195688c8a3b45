use bloom_filter::Params;
use modelled::{Revocations, Screening};
use testkit::check;

fn revoke_together(hashes: u32, first: &str, second: &str) {
    model::check(|| {
        let list = Revocations::new(Params::new(8, hashes, 0).unwrap());
        model::race(
            (&format!("revoke({first:?})"), || list.revoke(first)),
            (&format!("revoke({second:?})"), || list.revoke(second)),
        );
        for token in [first, second] {
            assert!(
                list.screen(token) == Screening::Verify,
                "{token:?} was revoked but is admitted."
            );
        }
    });
}

#[check]
fn a_mass_logout_revokes_every_token() {
    revoke_together(1, "laptop", "phone");
    revoke_together(2, "laptop", "phone");
}

#[check]
fn a_token_that_two_feeds_deliver_is_revoked() {
    revoke_together(1, "laptop", "laptop");
}

#[check]
fn a_revoked_token_stays_revoked_while_more_arrive() {
    model::check(|| {
        let list = Revocations::new(Params::new(8, 1, 0).unwrap());
        list.revoke("laptop");
        let ((), screening) = model::race(
            (r#"revoke("phone")"#, || list.revoke("phone")),
            (r#"screen("laptop")"#, || list.screen("laptop")),
        );
        assert!(
            screening == Screening::Verify,
            "\"laptop\" was revoked long before, but is admitted."
        );
    });
}
