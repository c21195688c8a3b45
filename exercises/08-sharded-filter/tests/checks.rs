use bloom_sizing::{Size, SizeError};
use subject::{SHARDS, ShardedFilter};
use testkit::{Rate, assert_all_present, check, keys, on_threads};

fn sized_for(keys: usize) -> ShardedFilter {
    ShardedFilter::new(keys as u64, 0.01, 8).expect("these parameters are valid")
}

fn filled_with(members: &[Vec<u8>], rate: f64) -> ShardedFilter {
    let filter = ShardedFilter::new(members.len() as u64, rate, 8).expect("the rate is valid");
    members.iter().for_each(|key| filter.insert(key));
    filter
}

#[check]
fn a_shard_has_room_for_its_share_and_some_slack() {
    for mean in [100, 10_000] {
        let size = Size::from(sized_for(mean * SHARDS).shard_params());
        let room_for = |deviations| {
            Size::for_rate((mean + deviations * mean.isqrt()) as u64, 0.01).unwrap().bits
        };
        let (least, most) = (room_for(2), room_for(6));
        assert!(
            (least..=most).contains(&size.bits),
            "For {} keys at 1%, a shard expects {mean}, give or take {}.\n\
             It should have {least} to {most} bits, but has {}.",
            mean * SHARDS,
            mean.isqrt(),
            size.bits
        );
    }
    assert!(ShardedFilter::new(1, 0.01, 0).is_ok(), "A filter for one key was refused.");
    let refusal = ShardedFilter::new(1_000, 2.0, 0).err();
    assert!(
        refusal == Some(SizeError::Rate(2.0)),
        "A rate of 2 should be refused, but gave {refusal:?}."
    );
}

#[check]
fn similar_keys_are_spread_over_all_shards() {
    let (filter, twin) = (sized_for(1_000), sized_for(1_000));
    for (start, end) in
        [("user-", ""), ("https://example.com/catalogue/items/", "/reviews/newest-first")]
    {
        let mut loads = [0; SHARDS];
        for number in 0..400 * SHARDS {
            let key = format!("{start}{number}{end}");
            let shard = filter.shard_of(key.as_bytes());
            assert!(
                shard == twin.shard_of(key.as_bytes()),
                "Two filters with the same seed send {key:?} to different shards."
            );
            loads[shard] += 1;
        }
        assert!(
            loads.iter().all(|load| (300..=500).contains(load)),
            "Of keys like \"{start}7{end}\", each shard should get about 400:\n{loads:?}"
        );
    }
}

#[check]
fn no_two_shards_share_a_cache_line() {
    let filter = sized_for(1_000);
    let shards = filter.shards();
    assert!(shards.len() == SHARDS, "There are {} shards, not {SHARDS}.", shards.len());
    let (size, alignment) = (size_of_val(&shards[0]), align_of_val(&shards[0]));
    assert!(
        alignment >= 64,
        "A shard takes {size} bytes and is aligned to {alignment}, so two can share a 64-byte cache line."
    );
}

#[check]
fn every_key_is_found_again() {
    let members = keys("k", 3_000);
    let filter = filled_with(&members, 0.01);
    assert_all_present(&members, |key| filter.contains(key));
}

#[check]
fn the_rate_is_that_of_one_shard() {
    let members = keys("k", 250 * SHARDS);
    // With the one hash of a loose rate, a shard that says anything about the bits shows at once.
    for (rate, trials) in [(0.01, 60_000), (0.5, 2_000)] {
        let filter = filled_with(&members, rate);
        let params = filter.shard_params();
        // Uneven loads raise the rate a little; 260 keys a shard allows for that.
        Rate::of_filter(params.bits() * SHARDS as u64, params.hashes(), 260 * SHARDS)
            .assert_not_exceeded(trials, |key| filter.contains(key));
    }
}

#[check]
fn sixteen_threads_lose_no_key() {
    let members = keys("k", 16 * 250);
    let filter = sized_for(members.len());
    on_threads(16, &|thread| {
        members[thread * 250..][..250].iter().for_each(|key| filter.insert(key))
    });
    assert_all_present(&members, |key| filter.contains(key));
}
