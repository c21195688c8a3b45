use std::sync::atomic::Ordering::Relaxed;

use bloom_filter::Params;
use subject::{BlockFilter, Line, block_params_for, rate_at};
use testkit::{Rate, assert_all_present, check, for_all_filters, keys, quoted};

fn holding(params: Params, members: &[Vec<u8>]) -> BlockFilter {
    let filter = BlockFilter::new(params);
    members.iter().for_each(|key| filter.insert(key));
    filter
}

/// The bits that `key` sets in an empty filter, in order, counted from the start of the first line.
pub fn bits_of(params: Params, key: &[u8]) -> Vec<u64> {
    let filter = holding(params, &[key.to_vec()]);
    let words = filter.lines().iter().flat_map(|line| &line.0).map(|word| word.load(Relaxed));
    let used = (0..).zip(words).filter(|&(_, word)| word != 0);
    let ones = |word: u64| (0..64).filter(move |bit| word >> bit & 1 == 1);
    used.flat_map(|(at, word)| ones(word).map(move |bit| at * 64 + bit)).collect()
}

#[check]
fn a_line_is_a_cache_line() {
    let (size, alignment) = (size_of::<Line>(), align_of::<Line>());
    assert!(
        (size, alignment) == (64, 64),
        "A `Line` has {size} bytes and may start at any multiple of {alignment}. Both should be 64."
    );
}

#[check]
fn a_key_stays_within_one_line() {
    let bits_in = |line: &Line| line.0.iter().map(|word| word.load(Relaxed).count_ones()).sum();
    for key in keys("k", 200) {
        let filter = BlockFilter::new(Params::new(13 * 512, 7, 15).unwrap());
        filter.insert(&key);
        let used: Vec<u32> = filter.lines().iter().map(bits_in).filter(|&bits| bits > 0).collect();
        assert!(
            matches!(used[..], [4..=7]),
            "{} should set about 7 bits in one line. The lines that it touched have {used:?}.",
            quoted(&key)
        );
    }
    let bits_with =
        |hashes, seed, key: &[u8]| bits_of(Params::new(512, hashes, seed).unwrap(), key);
    for hashes in [1, 3, 13] {
        let most =
            keys("k", 20).iter().map(|key| bits_with(hashes, 15, key).len()).fold(0, usize::max);
        assert!(most == hashes as usize, "With {hashes} hashes, keys set up to {most} bits each.");
    }
    let [first, second] = [15, 16].map(|seed| bits_with(7, seed, b"apple"));
    assert!(first != second, "\"apple\" has the same bits under two different seeds.");
}

#[check]
fn no_key_is_lost() {
    for_all_filters(&|case| {
        let filter = holding(Params::new(case.bits, case.hashes, case.seed).unwrap(), &case.keys);
        assert_all_present(&case.keys, |key| filter.contains(key));
    });
}

#[check]
fn equal_memory_is_only_a_little_less_accurate() {
    let filter = holding(Params::new(375 * 512, 7, 15).unwrap(), &keys("k", 20_000));
    Rate::at_capacity(5_000, 0.0117).assert_not_exceeded(30_000, |key| filter.contains(key));
}

#[check]
fn the_formula_allows_for_crowded_lines() {
    for (lines, hashes, classic, expected) in [(18_721, 7, 1.0, 1.15), (37_442, 13, 0.01, 0.028)] {
        let percent = 100.0 * rate_at(lines, hashes, 1_000_000);
        assert!(
            (percent / expected - 1.0).abs() < 0.08,
            "A million keys in {lines} lines with {hashes} hashes should give about {expected}%, not \
             {percent:.4}%.\nA classic filter of that size gives {classic}%."
        );
    }
}

#[check]
fn a_filter_sized_for_a_rate_meets_it() {
    let params = block_params_for(20_000, 0.001, 15).unwrap();
    let per_key = params.bits() as f64 / 20_000.0;
    assert!((15.2..16.0).contains(&per_key), "0.1% takes about 15.5 bits a key, not {per_key:.1}.");
    let filter = holding(params, &keys("k", 20_000));
    Rate::at_capacity(5_000, 0.001).assert_not_exceeded(100_000, |key| filter.contains(key));
}
