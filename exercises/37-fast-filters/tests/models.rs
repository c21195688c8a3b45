use std::sync::atomic::Ordering::Relaxed;

use bloom_filter::Params;
use modelled::{FastFilter, Width};
use testkit::check;

/// Hashes that, in a filter of one line, have different bits of the same word.
const NEIGHBOURS: [u64; 2] = [1, 2];

fn one_line(width: Width) -> FastFilter {
    FastFilter::new(width, Params::new(512, width as u32, 0).unwrap()).unwrap()
}

/// With two words a key, a hash that has another bit of one of the words of hash 1.
fn wide_neighbour() -> u64 {
    let shares_a_word = |&hash: &u64| {
        let params = Params::new(512, 2, 0).unwrap();
        let filter = subject::FastFilter::new(subject::Width::Two, params).unwrap();
        [1, hash].into_iter().for_each(|hash| filter.insert_hash(hash));
        (0..8).filter(|&index| filter.word(index).load(Relaxed).count_ones() == 2).count() == 1
    };
    (2..100).find(shares_a_word).expect("a key should set a bit in each of two words")
}

#[check]
fn a_batch_and_an_insert_in_one_word_both_survive() {
    let [batched, neighbour] = NEIGHBOURS;
    for (width, single) in
        [(Width::One, neighbour), (Width::One, batched), (Width::Two, wide_neighbour())]
    {
        model::check(|| {
            let filter = one_line(width);
            let look = |hash| {
                assert!(
                    filter.contains_hash(hash),
                    "Hash {hash} was inserted but is reported absent."
                );
            };
            model::race(
                ("insert_hashes([1]), contains_hash(1)", || {
                    filter.insert_hashes([batched].into_iter());
                    look(batched);
                }),
                (&format!("insert_hash({single}), contains_hash({single})"), || {
                    filter.insert_hash(single);
                    look(single);
                }),
            );
            [batched, single].into_iter().for_each(look);
        });
    }
    model::check(|| {
        let (filter, mut crowd) = (one_line(Width::One), neighbour..64);
        model::chase(
            ("insert_hashes([1])", || filter.insert_hashes([batched].into_iter())),
            ("inserts before each of A's steps", |_| {
                _ = crowd.next().map(|it| filter.insert_hash(it))
            }),
        );
        assert!(
            filter.contains_hash(batched),
            "Hash 1 is absent: its insert gave up on a busy word."
        );
    });
}

#[check]
fn a_suspended_batch_holds_up_nobody() {
    model::check(|| {
        let filter = one_line(Width::One);
        let batch = ("a batch of inserts, then of lookups", || {
            filter.insert_hashes(NEIGHBOURS[..1].iter().copied());
            filter.contains_hashes(NEIGHBOURS[..1].iter().copied(), |_| ());
        });
        model::while_suspended(batch, batch);
    });
}
