//! The program: measures task 1's filter when a tenth full, full, and twice too full.

use std::process::ExitCode;

use bloom_first::{CAPACITY, TARGET_RATE, filter_of, numbered_keys};

use crate::observe;

const TRIALS: usize = 10_000;

/// Runs the program.
pub fn main() -> ExitCode {
    println!("Sized for {CAPACITY} keys at {}%; {TRIALS} probes.\n", 100.0 * TARGET_RATE);
    println!(" keys   hits     rate");
    for keys in [CAPACITY / 10, CAPACITY, CAPACITY * 2] {
        let seen = observe(&filter_of(&numbered_keys(keys)), TRIALS);
        let judgement = match seen.is_consistent_with(TARGET_RATE) {
            true => "on target",
            false if seen.rate() < TARGET_RATE => "below target",
            false => "above target",
        };
        println!("{keys:5}  {:5}  {:6.2}%  {judgement}", seen.false_positives, 100.0 * seen.rate());
    }
    ExitCode::SUCCESS
}
