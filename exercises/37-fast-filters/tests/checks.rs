use std::cell::Cell;
use std::sync::atomic::Ordering::Relaxed;

use bloom_filter::{Params, mix};
use subject::{FastFilter, Width};
use testkit::{Rate, assert_all_present, check, keys, quoted};

const WIDTHS: [Width; 4] = [Width::One, Width::Two, Width::Four, Width::Eight];

/// Three bits in each of a key's words.
fn small(width: Width) -> FastFilter {
    FastFilter::new(width, Params::new(61 * 512, 3 * width as u32, 37).unwrap()).unwrap()
}

fn words(filter: &FastFilter) -> Vec<u64> {
    filter.lines().iter().flat_map(|line| &line.0).map(|word| word.load(Relaxed)).collect()
}

/// Each width with batches of every short length, and some around larger powers of two. The first
/// hash is 0, which is as good as any other.
fn batches() -> impl Iterator<Item = (Width, Vec<u64>)> {
    let lengths = (0..=140).chain([255, 256, 257, 1_023, 1_024, 1_025]);
    lengths.flat_map(|length| WIDTHS.map(|width| (width, (0..length).map(mix).collect())))
}

/// As from a file: nothing tells the length in advance.
fn streamed(hashes: &[u64]) -> impl Iterator<Item = u64> {
    hashes.iter().copied().filter(|_| true)
}

#[check]
fn a_key_sets_its_bits_in_so_many_words_of_one_line() {
    for width in WIDTHS {
        for key in keys("k", 30) {
            let filter = small(width);
            filter.insert(&key);
            let used = words(&filter).into_iter().enumerate().filter(|&(_, word)| word != 0);
            let (lines, bits): (Vec<_>, Vec<_>) =
                used.map(|(index, word)| (index / 8, word.count_ones())).unzip();
            assert!(
                bits == vec![3; width as usize] && lines.iter().all(|&line| line == lines[0]),
                "With {width:?} and 3 bits a word, {} set {bits:?} bits in the lines {lines:?}.",
                quoted(&key)
            );
        }
    }
}

#[check]
fn every_width_keeps_its_keys_and_meets_its_rate() {
    let members = keys("k", 10_000);
    for width in WIDTHS {
        let filter = FastFilter::new(width, width.params_for(10_000, 0.02, 37).unwrap()).unwrap();
        members.iter().for_each(|key| filter.insert(key));
        assert_all_present(&members, |key| filter.contains(key));
        Rate::at_capacity(2_000, 0.02).assert_matched(30_000, |key| filter.contains(key));
    }
}

#[check]
fn a_batch_sets_the_same_bits_at_every_length() {
    for (width, hashes) in batches() {
        let (batched, single) = (small(width), small(width));
        batched.insert_hashes(streamed(&hashes));
        hashes.iter().for_each(|&hash| single.insert_hash(hash));
        assert!(
            words(&batched) == words(&single),
            "A batch of {} sets other bits than the same keys one at a time ({width:?}).",
            hashes.len()
        );
    }
}

#[check]
fn a_batch_gives_the_same_answers_at_every_length() {
    for (width, hashes) in batches() {
        let (filter, mut answers) = (small(width), Vec::new());
        hashes.iter().filter(|&hash| hash % 2 == 0).for_each(|&hash| filter.insert_hash(hash));
        filter.contains_hashes(streamed(&hashes), |run| answers.extend_from_slice(run));
        let length = hashes.len();
        assert!(answers.len() == length, "A batch of {length} got {} answers.", answers.len());
        let wrong =
            hashes.iter().zip(answers).position(|(&hash, it)| it != filter.contains_hash(hash));
        if let Some(index) = wrong {
            panic!("In a batch of {length}, answer {index} is not `contains_hash`'s ({width:?}).");
        }
    }
}

#[check]
fn a_long_batch_is_answered_as_it_goes() {
    let (taken, mut answered) = (Cell::new(0), 0);
    let hashes = (0..50_000).map(mix).inspect(|_| taken.set(taken.get() + 1));
    small(Width::One).contains_hashes(hashes, |run| {
        let waiting = taken.get() - answered;
        assert!(
            waiting <= 8_192,
            "{waiting} keys are waiting. Their lines will have left the cache before their turn."
        );
        answered += run.len();
    });
    let filter = small(Width::One);
    filter.insert_hashes((0..=8_192).map(mix).enumerate().map(|(taken, hash)| {
        assert!(
            taken < 8_192 || filter.contains_hash(0),
            "{taken} keys have been taken, and the first is still not inserted. Its line will have \
             left the cache before its turn."
        );
        hash
    }));
}
