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
        model::race(
            ("insert_hashes([1])", || filter.insert_hashes([batched].into_iter())),
            ("insert_hash(2)", || filter.insert_hash(single)),
        );
        for hash in NEIGHBOURS {
            assert!(filter.contains_hash(hash), "Hash {hash} was inserted but is reported absent.");
        }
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
