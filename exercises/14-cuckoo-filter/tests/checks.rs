use std::collections::HashSet;

use subject::{CuckooError, CuckooFilter, EMPTY, Place, SLOTS};
use testkit::{Rate, assert_all_present, check, keys, quoted};

/// Inserts keys until one is refused, and returns those that were not.
fn fill(filter: &CuckooFilter) -> Vec<Vec<u8>> {
    let too_many = keys("k", filter.bucket_count() * SLOTS + 1);
    too_many.into_iter().take_while(|key| filter.insert(key).is_ok()).collect()
}

fn stored(filter: &CuckooFilter) -> usize {
    let slots = (0..filter.bucket_count()).flat_map(|bucket| filter.fingerprints_in(bucket));
    slots.filter(|&fingerprint| fingerprint != EMPTY).count()
}

/// The rate of 16-bit fingerprints in a table that is `load` full.
fn rate_at(load: f64) -> Rate {
    Rate::at_capacity(100_000, 8.0 * load / 65_536.0)
}

#[check]
fn each_bucket_leads_to_the_other() {
    let filter = CuckooFilter::with_buckets(256, 14).unwrap();
    // Enough keys that a few would have the fingerprint 0.
    for key in (0..400_000u32).map(u32::to_le_bytes) {
        let place @ Place { fingerprint, buckets: [first, second] } = filter.place_of(&key);
        assert!(fingerprint != EMPTY, "{}'s fingerprint looks like a free slot.", quoted(&key));
        assert!(first < 256 && second < 256, "{place:?} is outside a table of 256 buckets.");
        let others = [second, first].map(|bucket| filter.other_bucket(bucket, fingerprint));
        assert!(others == place.buckets, "From {place:?}, a kick leads to {others:?}.");
    }
}

#[check]
fn half_of_a_hundred_thousand_keys_survive_the_other_half() {
    let (filter, members) = (CuckooFilter::with_capacity(100_000, 14).unwrap(), keys("k", 100_000));
    members.iter().for_each(|key| filter.insert(key).expect("the table is only 76% full"));
    let (removed, kept) = members.split_at(50_000);
    for key in removed {
        assert!(filter.remove(key), "{} was inserted, but `remove` did not find it.", quoted(key));
    }
    assert_all_present(kept, |key| filter.contains(key));
    let lingering = removed.iter().filter(|key| filter.contains(key)).count();
    assert!(lingering <= 15, "{lingering} of 50,000 removed keys still get a yes; about 2 should.");
}

#[check]
fn a_fingerprint_says_more_than_its_bucket() {
    let filter = CuckooFilter::with_buckets(4_096, 14).unwrap();
    keys("k", 8_192).iter().for_each(|key| filter.insert(key).expect("the table is half empty"));
    rate_at(0.5).assert_not_exceeded(20_000, |key| filter.contains(key));

    // A bit or two that say nothing would take millions of lookups to show in the rate.
    let large = CuckooFilter::with_buckets(1 << 20, 14).unwrap();
    let places: Vec<_> = keys("k", 20_000).iter().map(|key| large.place_of(key)).collect();
    let different = places.iter().map(|place| place.fingerprint).collect::<HashSet<_>>().len();
    assert!(
        different > 16_500,
        "20,000 keys have {different} different fingerprints, where 16 bits give about 17,200.\n\
         Each bit that is the same for all keys doubles the rate."
    );
    for (bit, bucket_bit) in (0..16).flat_map(|bit| (0..20).map(move |other| (bit, other))) {
        let differ = |place: &Place| {
            usize::from(place.fingerprint) >> bit & 1 != place.buckets[0] >> bucket_bit & 1
        };
        assert!(
            places[..100].iter().filter(|place| differ(place)).count() > 5,
            "With a million buckets, bit {bit} of the fingerprint is bit {bucket_bit} of the bucket.\n\
             All the keys of a bucket then share it, which doubles the rate."
        );
    }
}

#[check]
fn kicks_fill_nine_tenths_and_lose_nobody() {
    let filter = CuckooFilter::with_buckets(1_024, 14).unwrap();
    let members = keys("k", 4_096 * 9 / 10);
    for (count, key) in members.iter().enumerate() {
        assert!(filter.insert(key).is_ok(), "It is full with {count} of 4,096 slots in use.");
    }
    assert_all_present(&members, |key| filter.contains(key));
}

#[check]
fn a_refused_key_costs_no_other_its_place() {
    let filter = CuckooFilter::with_buckets(32, 14).unwrap();
    let mut members = fill(&filter);
    members.extend(keys("late", 40).into_iter().filter(|key| filter.insert(key).is_ok()));
    assert_all_present(&members, |key| filter.contains(key));
    assert_eq!(stored(&filter), members.len(), "Slots in use, against inserts that succeeded.");
}

#[check]
fn each_insert_needs_its_own_remove() {
    let filter = CuckooFilter::with_buckets(64, 14).unwrap();
    let copies = (0..9).take_while(|_| filter.insert(b"apple").is_ok()).count();
    assert!((4..=8).contains(&copies), "Two buckets took {copies} copies of one key.");
    assert_eq!(filter.insert(b"apple"), Err(CuckooError::Full), "Its buckets are full.");
    for left in (1..=copies).rev() {
        assert!(filter.contains(b"apple"), "\"apple\" is absent with {left} inserts not undone.");
        assert!(filter.remove(b"apple"), "`remove` found none of the {left} copies.");
    }
    assert!(!filter.remove(b"apple") && stored(&filter) == 0, "The filter should be empty now.");
}
