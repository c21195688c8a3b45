use subject::Digest;
use testkit::{assert_all_present, check, keys, strangers};

const OBJECTS: usize = 20_000;

fn full(rate: f64) -> Digest {
    let mut digest = Digest::new(OBJECTS as u32, rate).expect("the rate is between 0 and 1");
    keys("/video/", OBJECTS).iter().for_each(|url| digest.add(url));
    digest
}

/// `slack` is over five standard deviations, and allows for a whole number of hashes.
fn assert_meets(rate: f64, slack: f64) {
    let digest = full(rate);
    let hits = strangers(OBJECTS).iter().filter(|url| digest.claims(url)).count();
    let seen = hits as f64 / OBJECTS as f64;
    assert!(seen <= rate + slack, "With a target of {rate}, it claims {seen:.2} of what it lacks.");
}

#[check]
fn tight_digests_meet_their_target() {
    assert_meets(0.01, 0.005);
    assert_meets(0.1, 0.015);
    let bytes = Digest::new(8_000, 0.01).unwrap().size_in_bytes();
    assert!(bytes <= 12_000, "At 0.01, 8,000 objects take {bytes} bytes; ten bits each would do.");
}

#[check]
fn a_cached_object_is_always_claimed() {
    for rate in [0.01, 0.75] {
        let digest = full(rate);
        assert_all_present(&keys("/video/", OBJECTS), |url| digest.claims(url));
    }
}

#[check]
fn a_satellite_digest_takes_under_a_bit_an_object() {
    let bytes = Digest::new(8_000, 0.75).unwrap().size_in_bytes();
    assert!(bytes < 1_000, "8,000 objects take {bytes} bytes.");
}

#[check]
fn a_wiped_site_claims_nothing() {
    for rate in [0.51, 0.75, 0.99] {
        for objects in [1_000, 0] {
            let digest = Digest::new(objects, rate).unwrap();
            assert!(
                !digest.claims(b"/video/0"),
                "An empty digest for {objects} objects at {rate} claims a URL."
            );
        }
    }
}

#[check]
fn satellite_digests_meet_their_target() {
    assert_meets(0.55, 0.03);
    assert_meets(0.75, 0.03);
    assert_meets(0.9, 0.03);
}
