//! The program, `bloomdecay`.

use std::io::Write;
use std::ops::Range;
use std::process::ExitCode;

use bloom_sizing::params_for;
use clap::{Parser, value_parser};
use fastrand::Rng;
use program::Failure;

use crate::{DecayingFilter, median_life, survival};

/// The ticks after which a row is printed.
const ROWS: [u32; 9] = [0, 1, 2, 5, 10, 20, 50, 100, 200];
const PROBES: u64 = 100_000;

/// Fills a Bloom filter, clears random bits tick after tick, and counts the keys that are left
#[derive(Parser)]
#[command(name = "bloomdecay")]
struct Arguments {
    /// How many keys the filter is sized for, and starts with
    #[arg(short = 'n', long, default_value_t = 100_000, value_parser = value_parser!(u64).range(1..=100_000_000))]
    keys: u64,
    /// The rate that it is sized for
    #[arg(short = 'p', long, default_value_t = 0.01)]
    rate: f64,
    /// The share of the bits that each tick clears
    #[arg(long, default_value_t = 0.01)]
    share: f64,
    /// New keys in each tick, for every thousand that it started with
    #[arg(long, default_value_t = 0)]
    arrivals: u16,
    /// Seeds the filter and the choice of bits
    #[arg(long, default_value_t = 0)]
    seed: u64,
}

/// Runs the program.
pub fn main() -> ExitCode {
    program::main(run)
}

fn run(
    Arguments { keys, rate, share, arrivals, seed }: Arguments,
    output: &mut dyn Write,
) -> Result<(), Failure> {
    if !(share > 0.0 && share < 1.0) {
        return Err(format!("the share must be between 0 and 1, such as 0.01, not {share}").into());
    }
    let params = params_for(keys, rate, seed)?;
    let (filter, mut rng) = (DecayingFilter::new(params), Rng::with_seed(seed));
    let insert = |keys: Range<u64>| keys.for_each(|key| filter.insert(&key.to_le_bytes()));
    let percent_found = |keys: Range<u64>| {
        let found = keys.clone().filter(|key| filter.contains(&key.to_le_bytes())).count();
        100.0 * found as f64 / (keys.end - keys.start) as f64
    };
    let inserted_by = |tick: u32| keys + keys * u64::from(arrivals) * u64::from(tick) / 1_000;

    let hashes = params.hashes();
    writeln!(
        output,
        "k={hashes}; with no arrivals, the median life is {:.1} ticks",
        median_life(share, hashes)
    )?;
    writeln!(output, "ticks   keys left   with no arrivals, in theory   false positives")?;
    insert(0..keys);
    for tick in 0..=ROWS[ROWS.len() - 1] {
        if ROWS.contains(&tick) {
            let (left, wrong) =
                (percent_found(0..keys), percent_found(u64::MAX - PROBES..u64::MAX));
            let theory = 100.0 * survival(share, hashes, tick);
            writeln!(output, "{tick:5} {left:10.2}% {theory:28.2}% {wrong:16.2}%")?;
        }
        insert(inserted_by(tick)..inserted_by(tick + 1));
        filter.tick(share, &mut rng);
    }
    Ok(())
}
