//! The program, `bloomzip`.

use std::io::Write;
use std::process::ExitCode;

use bloom_filter::BloomFilter;
use bloom_sizing::params_for;
use clap::{Parser, value_parser};
use program::Failure;

use crate::compress;

/// Shows how well a Bloom filter's snapshot compresses as the filter fills
#[derive(Parser)]
#[command(name = "bloomzip")]
struct Arguments {
    /// How many keys the filter is sized for
    #[arg(short = 'n', long, default_value_t = 1_000_000, value_parser = value_parser!(u64).range(1..=1_000_000_000))]
    capacity: u64,
    /// The rate that it is sized for
    #[arg(short = 'p', long, default_value_t = 0.01)]
    rate: f64,
    /// The loads to try, as percentages of the capacity
    #[arg(long, value_delimiter = ',', default_value = "1,10,50,100")]
    loads: Vec<u16>,
}

/// Runs the program.
pub fn main() -> ExitCode {
    program::main(run)
}

fn run(
    Arguments { capacity, rate, loads }: Arguments,
    output: &mut dyn Write,
) -> Result<(), Failure> {
    let params = params_for(capacity, rate, 0)?;
    let raw = bloom_snapshot::encoded_len(params);
    writeln!(output, "The snapshot is {raw} bytes (m={} k={}).", params.bits(), params.hashes())?;
    writeln!(output, " load   bits set      gzipped    of raw   best possible")?;
    for load in loads {
        let mut filter = BloomFilter::new(params);
        (0..capacity * u64::from(load) / 100).for_each(|key| filter.insert(&key.to_le_bytes()));
        let set: u64 = filter.words().iter().map(|word| u64::from(word.count_ones())).sum();
        let (fill, packed) = (set as f64 / params.bits() as f64, compress(&filter).len());
        let [fill, ratio, best] =
            [fill, packed as f64 / raw as f64, entropy(fill)].map(|share| 100.0 * share);
        writeln!(output, "{load:4}% {fill:9.1}% {packed:12} {ratio:8.1}% {best:14.1}%")?;
    }
    Ok(())
}

/// The information, in bits, in one bit that is set with the chance `fill`.
fn entropy(fill: f64) -> f64 {
    [fill, 1.0 - fill]
        .map(|chance| if chance > 0.0 { chance * chance.recip().log2() } else { 0.0 })
        .iter()
        .sum()
}
