//! The program, `bloomsweep`.

use std::error::Error;
use std::f64::consts::LN_2;
use std::fs;
use std::num::NonZeroU32;
use std::path::PathBuf;
use std::process::ExitCode;

use bloom_curve::{Effort, Scale, plot, table};
use bloom_filter::MAX_HASHES;
use clap::{Parser, value_parser};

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
    /// How many filters to build for each row
    #[arg(long, default_value = "100")]
    filters: NonZeroU32,
    /// How many strangers to ask each filter about
    #[arg(long, default_value = "50000")]
    probes: NonZeroU32,
    /// The first filter's seed
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Also write the plot to this SVG file
    #[arg(long, value_name = "FILE")]
    plot: Option<PathBuf>,
}

/// Runs the program.
pub fn main() -> ExitCode {
    match run(Arguments::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("bloomsweep: {error}");
            ExitCode::from(2)
        }
    }
}

fn run(arguments: Arguments) -> Result<(), Box<dyn Error>> {
    let Arguments { bits, keys, hashes, filters, probes, seed, .. } = arguments;
    let points = sweep(bits, keys.get(), 1..=hashes, Effort { filters, probes, seed })?;

    let title = format!("{keys} keys in {bits} bits");
    println!("{title}\n{}", table("k", &points));
    let optimum = bits as f64 / f64::from(keys.get()) * LN_2;
    println!("best k: {optimum:.2} in theory; by measurement, among {:?}", contenders(&points));
    if let Some(path) = arguments.plot {
        let svg = plot(&title, "hashes (k)", Scale::Linear, &points)?;
        fs::write(&path, svg).map_err(|error| format!("{}: {error}", path.display()))?;
    }
    Ok(())
}
