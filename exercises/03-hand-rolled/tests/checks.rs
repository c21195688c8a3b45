use subject::{BloomFilter, Params, Probe};
use testkit::{Rate, assert_all_present, check, for_all_filters, keys, quoted, strangers};

fn params(bits: u64, hashes: u32, seed: u64) -> Params {
    Params::new(bits, hashes, seed).expect("these parameters are valid")
}

fn filter_of(params: Params, keys: &[Vec<u8>]) -> BloomFilter {
    let mut filter = BloomFilter::new(params);
    keys.iter().for_each(|key| filter.insert(key));
    filter
}

#[check]
fn a_position_is_a_word_and_a_mask() {
    for (position, word, mask) in
        [(0, 0, 1), (5, 0, 0x20), (63, 0, 1 << 63), (64, 1, 1), ((1 << 33) + 65, (1 << 27) + 1, 2)]
    {
        let probe = Probe::at(position);
        assert!(
            probe == Probe { word, mask },
            "Bit {position} is in word {word} with mask {mask:#x}, not word {} with mask {:#x}.",
            probe.word,
            probe.mask
        );
    }
}

#[check]
fn words_are_rounded_up() {
    for (bits, wanted) in [(1, 1), (64, 1), (65, 2), (9_586, 150)] {
        let filter = BloomFilter::new(params(bits, 1, 0));
        let words = filter.words();
        assert!(words.len() == wanted, "{bits} bits need {wanted} words, not {}.", words.len());
        assert!(words.iter().all(|&word| word == 0), "A new filter already has bits set.");
    }
    let words = params(10_000_000_001, 1, 0).word_count();
    assert!(words == 156_250_001, "10,000,000,001 bits need 156,250,001 words, not {words}.");
}

#[check]
fn positions_match_the_lessons_vectors() {
    for (key, seed, wanted) in
        [("apple", 0, [748, 938, 684]), ("apple", 42, [321, 435, 881]), ("", 0, [350, 593, 834])]
    {
        let positions: Vec<_> = params(1_000, 3, seed).positions(key.as_bytes()).take(9).collect();
        assert!(
            positions == wanted,
            "With seed {seed}, {key:?} has bits {wanted:?}, not {positions:?}."
        );
    }
}

#[check]
fn positions_reach_past_four_billion() {
    let wanted = [7_488_188_161, 9_387_364_051, 6_849_090_660];
    let positions: Vec<_> = params(10_000_000_000, 3, 0).positions(b"apple").take(9).collect();
    assert!(
        positions == wanted,
        "Among ten billion bits, \"apple\" has {wanted:?}, not {positions:?}.\n\
         Is something cut to 32 bits on the way?"
    );
}

#[check]
fn an_inserted_key_is_always_found() {
    for_all_filters(&|case| {
        let filter = filter_of(params(case.bits, case.hashes, case.seed), &case.keys);
        assert_all_present(&case.keys, |key| filter.contains(key));
    });
}

#[check]
fn an_insert_sets_its_own_bits_and_no_others() {
    for_all_filters(&|case| {
        let params = params(case.bits, case.hashes, case.seed);
        for key in &case.keys {
            let mut wanted = vec![0; params.word_count()];
            params.probes(key).for_each(|probe| wanted[probe.word] |= probe.mask);
            let filter = filter_of(params, std::slice::from_ref(key));
            assert!(filter.words() == wanted, "The words do not show {}'s probes.", quoted(key));
        }
    });
}

#[check]
fn the_rate_is_the_librarys() {
    let members = keys("k", 1_000);
    let mut library = fastbloom::BloomFilter::with_num_bits(9_600).seed(&1).hashes(7);
    members.iter().for_each(|key| _ = library.insert(&key[..]));
    let ours = filter_of(params(9_600, 7, 1), &members);

    // They hash differently, so they are wrong about different keys, but equally often.
    let rate = Rate::of_filter(9_600, 7, members.len());
    rate.assert_matched(20_000, |key| library.contains(key));
    rate.assert_matched(20_000, |key| ours.contains(key));
}

#[check]
fn a_small_filter_reaches_a_tiny_rate() {
    let filter = filter_of(params(2_876, 20, 0), &keys("k", 100));
    let hits = strangers(100_000).iter().filter(|key| filter.contains(key)).count();
    Rate::of_filter(2_876, 20, 100).assert_hits_at_most(hits, 100_000);
}
