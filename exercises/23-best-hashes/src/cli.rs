//! The program, `bloomsweep`.

use std::f64::consts::LN_2;
use std::io::Write;
use std::num::NonZeroU32;
use std::process::ExitCode;

use bloom_curve::{Scale, Survey, plot, table};
use bloom_filter::MAX_HASHES;
use clap::{Parser, value_parser};
use program::Failure;

use crate::{contenders, sweep};

/// Measures a Bloom filter's false-positive rate for each number of hashes
#[derive(Parser)]
#[command(name = "bloomsweep")]
struct Arguments {
    /// The size of the filter
    #[arg(short = 'm', long, default_value_t = 100_000, value_parser = value_parser!(u64).range(1..=1 << 32))]
    bits: u64,
    /// How many keys it holds
    #[arg(short = 'n', long, default_value = "10000")]
    keys: NonZeroU32,
    /// The most hashes to try
    #[arg(short = 'k', long, default_value_t = 20, value_parser = value_parser!(u32).range(1..=i64::from(MAX_HASHES)))]
    hashes: u32,
    #[command(flatten)]
    survey: Survey<50_000>,
}

/// Runs the program.
pub fn main() -> ExitCode {
    program::main(run)
}

fn run(
    Arguments { bits, keys, hashes, survey }: Arguments,
    output: &mut dyn Write,
) -> Result<(), Failure> {
    let points = sweep(bits, keys.get(), 1..=hashes, survey.effort())?;

    let title = format!("{keys} keys in {bits} bits");
    let optimum = bits as f64 / f64::from(keys.get()) * LN_2;
    let text = format!(
        "{title}\n{}\nbest k: {optimum:.2} in theory; by measurement, among {:?}\n",
        table("k", &points),
        contenders(&points)
    );
    survey.publish(output, &text, || plot(&title, "hashes (k)", Scale::Linear, &points))
}
