//! The program, `bloomcurve`.

use std::io::Write;
use std::process::ExitCode;

use bloom_sizing::Size;
use clap::{Parser, value_parser};
use program::Failure;

use crate::{Point, Scale, Survey, measure, plot, table};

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
    #[command(flatten)]
    survey: Survey<100_000>,
}

/// Runs the program.
pub fn main() -> ExitCode {
    program::main(run)
}

fn run(
    Arguments { capacity, rate, survey }: Arguments,
    output: &mut dyn Write,
) -> Result<(), Failure> {
    let size = Size::for_rate(capacity.into(), rate)?;
    let mut points = Vec::new();
    for keys in TENTHS.map(|tenths| capacity * tenths / 10) {
        let tally = measure(size, keys, survey.effort())?;
        points.push(Point { x: keys, theory: size.rate_at(keys.into()), tally });
    }

    let title = format!("A filter for {capacity} keys (m={}, k={})", size.bits, size.hashes);
    let text = format!("{title}\n{}", table("keys", &points));
    survey.publish(output, &text, || plot(&title, "keys inserted", Scale::Logarithmic, &points))
}
