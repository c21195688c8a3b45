//! The native path against the portable one, which is what the twin is built from.

use std::sync::atomic::Ordering::Relaxed;

use bloom_filter::{Params, mix};

/// Fills a filter of the crate `$build` with a batch, and gives its words and a batch's answers.
macro_rules! fill {
    ($build:ident, $width:ident, $bits:expr) => {{
        let params = Params::new($bits, 8, 37).unwrap();
        let filter = $build::FastFilter::new($build::Width::$width, params).unwrap();
        filter.insert_hashes((0..2_000).map(mix));
        let mut answers = Vec::new();
        filter.contains_hashes((1_000..4_000).map(mix), |run| answers.extend_from_slice(run));
        let words = (0..params.word_count()).map(|index| filter.word(index).load(Relaxed));
        (words.collect::<Vec<_>>(), answers)
    }};
}

#[test]
fn both_paths_give_the_same_words_and_answers() {
    // The larger is big enough for a huge page.
    for bits in [16_384, 1 << 25] {
        model::check(|| {
            assert!(fill!(bloom_fast, One, bits) == fill!(modelled, One, bits));
            assert!(fill!(bloom_fast, Two, bits) == fill!(modelled, Two, bits));
            assert!(fill!(bloom_fast, Eight, bits) == fill!(modelled, Eight, bits));
        });
    }
}
