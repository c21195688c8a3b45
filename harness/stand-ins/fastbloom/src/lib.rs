//! `fastbloom` for twins, less `AtomicBloomFilter`: the model could not see a race through it.

pub use fastbloom::{
    BloomFilter, BuilderWithBits, BuilderWithFalsePositiveRate, DefaultHasher, expected_density,
    expected_false_pos, optimal_hashes, optimal_size,
};
