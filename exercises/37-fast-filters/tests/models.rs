use bloom_filter::Params;
use modelled::{FastFilter, Width};
use testkit::check;

/// Hashes that, in a filter of one line, have different bits of the same word.
const NEIGHBOURS: [u64; 2] = [1, 2];

fn one_line() -> FastFilter {
    FastFilter::new(Width::One, Params::new(512, 1, 0).unwrap()).unwrap()
}

#[check]
fn a_batch_and_an_insert_in_one_word_both_survive() {
    let [batched, single] = NEIGHBOURS;
    model::check(|| {
        let filter = one_line();
        let look = |hash| {
            assert!(filter.contains_hash(hash), "Hash {hash} was inserted but is reported absent.");
        };
        model::race(
            ("insert_hashes([1]), contains_hash(1)", || {
                filter.insert_hashes([batched].into_iter());
                look(batched);
            }),
            ("insert_hash(2), contains_hash(2)", || {
                filter.insert_hash(single);
                look(single);
            }),
        );
        NEIGHBOURS.into_iter().for_each(look);
    });
}

#[check]
fn a_suspended_batch_holds_up_nobody() {
    model::check(|| {
        let filter = one_line();
        let batch = ("a batch of inserts, then of lookups", || {
            filter.insert_hashes(NEIGHBOURS[..1].iter().copied());
            filter.contains_hashes(NEIGHBOURS[..1].iter().copied(), |_| ());
        });
        model::while_suspended(batch, batch);
    });
}
