use bloom_filter::Params;
use modelled::{Revocations, Screening};
use testkit::{check, crowd_around};

fn revoke_together(bits: u64, hashes: u32, first: &str, second: &str) {
    model::check(|| {
        let list = Revocations::new(Params::new(bits, hashes, 0).unwrap());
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

/// A token whose two bits, of 128, are in these words.
fn token_in(words: [usize; 2]) -> String {
    let params = Params::new(128, 2, 0).unwrap();
    let is_there = |token: &String| params.probes(token.as_bytes()).map(|it| it.word).eq(words);
    (0..).map(|number| format!("token-{number}")).find(is_there).unwrap()
}

#[check]
fn a_mass_logout_revokes_every_token() {
    revoke_together(8, 1, "laptop", "phone");
    revoke_together(8, 2, "laptop", "phone");
    revoke_together(128, 2, &token_in([0, 1]), &token_in([1, 0]));
    let params = Params::new(64, 1, 0).unwrap();
    let crowd = crowd_around(b"laptop", &|token| params.positions(token).sum());
    model::check(|| {
        let list = Revocations::new(params);
        let mut crowd = crowd.iter().map(|token| str::from_utf8(token).unwrap());
        model::chase(
            (r#"revoke("laptop")"#, || list.revoke("laptop")),
            ("revokes before each of A's steps", |_| _ = crowd.next().map(|it| list.revoke(it))),
        );
        assert!(
            list.screen("laptop") == Screening::Verify,
            "\"laptop\" was revoked but is admitted."
        );
    });
    model::check(|| {
        let list = Revocations::new(Params::new(8, 2, 0).unwrap());
        let revoke_and_screen = || {
            list.revoke("laptop");
            list.screen("laptop")
        };
        let ((), screening) = model::race(
            (r#"revoke("laptop")"#, || list.revoke("laptop")),
            (r#"revoke("laptop"), screen"#, revoke_and_screen),
        );
        assert!(
            screening == Screening::Verify,
            "B's revoke has returned, but the token is admitted."
        );
    });
}

#[check]
fn a_token_that_two_feeds_deliver_is_revoked() {
    revoke_together(8, 1, "laptop", "laptop");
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
