use std::collections::BTreeSet;
use std::fmt::Debug;

use bloom_filter::{BloomFilter, Params};
use subject::{KeyedFilter, Secret};
use testkit::{Rate, assert_all_present, check, keys, strangers};

/// 100 keys at 1%: a tenth of the lesson's filter, so that crafting keys takes a tenth as long.
fn small() -> Params {
    Params::new(959, 7, 0).unwrap()
}

fn filter_of(params: Params, secret: u8, members: &[Vec<u8>]) -> KeyedFilter {
    let secret = Secret::from_bytes([secret; 16]);
    let filter = KeyedFilter::with_secret(BloomFilter::new(params), secret);
    members.iter().for_each(|key| filter.insert(key));
    filter
}

/// What someone who knows the secret can do: find keys that each set seven new bits.
fn craft(secret: &Secret, count: usize) -> Vec<Vec<u8>> {
    let mut taken = vec![false; small().bits() as usize];
    let is_all_new = |key: &Vec<u8>| {
        let positions = || small().positions(&secret.digest(key)).map(|it| it as usize);
        let is_new = positions().all(|it| !taken[it]);
        if is_new {
            positions().for_each(|it| taken[it] = true);
        }
        is_new
    };
    (0..1_000_000u32).map(|it| it.to_le_bytes().to_vec()).filter(is_all_new).take(count).collect()
}

#[check]
fn digests_match_the_siphash_test_vectors() {
    // From the algorithm's reference code: the secret is 0, 1, … 15 and the key 0, 1, 2, ….
    let secret = Secret::from_bytes(std::array::from_fn(|index| index as u8));
    let vectors: [(&[u8], u128); 2] =
        [(&[], 0xa3817f04ba25a8e66df67214c7550293), (&[0], 0xda87c1d86b99af44347659119b22fc45)];
    for (key, expected) in vectors {
        let digest = u128::from_be_bytes(secret.digest(key));
        assert!(
            digest == expected,
            "The digest of {key:?} is {digest:032x}, but SipHash-2-4 gives {expected:032x}."
        );
    }
}

#[check]
fn it_is_an_ordinary_filter_of_the_digests() {
    let (params, members) = (Params::new(9_586, 7, 0).unwrap(), keys("k", 1_000));
    let filter = filter_of(params, 1, &members);
    assert_all_present(&members, |key| filter.contains(key));
    Rate::of_filter(9_586, 7, 1_000).assert_not_exceeded(10_000, |key| filter.contains(key));

    let mut digests = BloomFilter::new(params);
    members.iter().for_each(|key| digests.insert(&filter.secret().digest(key)));
    assert!(filter.to_plain() == digests, "The bits are not those of the keys' digests.");
}

#[check]
fn keys_crafted_for_one_secret_are_ordinary_under_another() {
    let crafted = craft(&Secret::from_bytes([1; 16]), 100);
    let hits_under = |secret| {
        let filter = filter_of(small(), secret, &crafted);
        strangers(5_000).iter().filter(|key| filter.contains(key)).count()
    };
    let hits = hits_under(1);
    assert!(hits > 350, "With the secret known, about 500 of 5000 strangers get in, not {hits}.");
    Rate::of_filter(959, 7, 100).assert_hits_at_most(hits_under(2), 5_000);
}

#[check]
fn every_filter_draws_128_fresh_bits() {
    let draw = |_| u128::from_le_bytes(KeyedFilter::new(small()).unwrap().secret().expose());
    let secrets: BTreeSet<_> = (0..100).map(draw).collect();
    assert!(secrets.len() == 100, "Different secrets among 100 filters: {}.", secrets.len());
    // A random bit stays the same a hundred times with a chance of 2⁻⁹⁹.
    let first = secrets.first().unwrap();
    let varying = secrets.iter().fold(0, |bits, secret| bits | (secret ^ first)).count_ones();
    assert!(varying == 128, "Only {varying} of the secret's 128 bits ever change.");
    let history_of = |bit: u32| secrets.iter().map(|secret| secret >> bit & 1).collect::<Vec<_>>();
    let own = (0..128).map(history_of).collect::<BTreeSet<_>>().len();
    assert!(own == 128, "The secret has only {own} bits of its own: the rest are copies of them.");

    let shape = KeyedFilter::new(small()).unwrap().to_plain().params();
    assert!(
        shape == small(),
        "A filter that was made with {:?} has {shape:?}.\n\
         Its shape is public, so none of the secret belongs there.",
        small()
    );
}

#[check]
fn debug_output_gives_nothing_away() {
    let [one, other] = [*b"the first secret", *b"and a second one"].map(|secret| {
        let filter =
            KeyedFilter::with_secret(BloomFilter::new(small()), Secret::from_bytes(secret));
        keys("k", 100).iter().for_each(|key| filter.insert(key));
        filter
    });
    let print = |value: &dyn Debug| [format!("{value:?}"), format!("{value:#?}")];
    for (name, one, other) in [
        ("Secret", print(one.secret()), print(other.secret())),
        ("KeyedFilter", print(&one), print(&other)),
    ] {
        for (one, other) in one.iter().zip(&other) {
            assert!(
                !one.is_empty(),
                "A {name} prints nothing at all, which leaves a hole in a log."
            );
            assert!(one == other, "What a {name} prints depends on the secret. One prints:\n{one}");
        }
    }
}
