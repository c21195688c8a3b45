//! The program, `bloomcurve`.

use std::error::Error;
use std::fs;
use std::num::NonZeroU32;
use std::path::PathBuf;
use std::process::ExitCode;

use bloom_sizing::Size;
use clap::{Parser, value_parser};

use crate::{Effort, Point, Scale, measure, plot, table};

/// The loads to measure at, in tenths of the capacity.
const TENTHS: [u32; 7] = [1, 2, 5, 10, 20, 50, 100];

/// Measures a Bloom filter's false-positive rate from a tenth of its capacity to ten times it
#[derive(Parser)]
#[command(name = "bloomcurve")]
struct Arguments {
    /// How many keys the filter is sized for
    #[arg(short = 'n', long, default_value_t = 1_000, value_parser = value_parser!(u32).range(10..=10_000_000))]
    capacity: u32,
    /// The rate that it is sized for
    #[arg(short = 'p', long, default_value_t = 0.01)]
    rate: f64,
    /// How many filters to build for each row
    #[arg(long, default_value = "100")]
    filters: NonZeroU32,
    /// How many strangers to ask each filter about
    #[arg(long, default_value = "100000")]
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
            eprintln!("bloomcurve: {error}");
            ExitCode::from(2)
        }
    }
}

fn run(arguments: Arguments) -> Result<(), Box<dyn Error>> {
    let Arguments { capacity, rate, filters, probes, seed, .. } = arguments;
    let size = Size::for_rate(capacity.into(), rate)?;
    let mut points = Vec::new();
    for keys in TENTHS.map(|tenths| capacity * tenths / 10) {
        let tally = measure(size, keys, Effort { filters, probes, seed })?;
        points.push(Point { x: keys, theory: size.rate_at(keys.into()), tally });
    }

    let title = format!("A filter for {capacity} keys (m={}, k={})", size.bits, size.hashes);
    print!("{title}\n{}", table("keys", &points));
    if let Some(path) = arguments.plot {
        let svg = plot(&title, "keys inserted", Scale::Logarithmic, &points)?;
        fs::write(&path, svg).map_err(|error| format!("{}: {error}", path.display()))?;
    }
    Ok(())
}
