//! The program, `bloomwords`.

use std::error::Error;
use std::fs::File;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::process::ExitCode;

use bloom_sizing::params_for;
use clap::Parser;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::{Limits, Lines, Report, Sample};

/// Tests a Bloom filter on real keys: inserts every other line of a file, and probes with the rest
#[derive(Parser)]
#[command(name = "bloomwords")]
struct Arguments {
    /// A text file with one key to a line, of up to 64 KiB. It may be gzipped
    file: PathBuf,
    /// The most keys to insert. As many again are held out
    #[arg(short = 'n', long, default_value = "1000000")]
    keys: NonZeroUsize,
    /// The target false-positive rate
    #[arg(short = 'p', long, default_value_t = 0.01)]
    rate: f64,
    /// Seeds the filter and the random probes
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Read on past 1 GiB of text or 50 million lines
    #[arg(long)]
    any_length: bool,
}

/// Runs the program.
pub fn main() -> ExitCode {
    match run(&Arguments::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("bloomwords: {error}");
            ExitCode::from(2)
        }
    }
}

fn run(arguments: &Arguments) -> Result<(), Box<dyn Error>> {
    // A bad rate is reported before the long read, not after.
    params_for(1, arguments.rate, arguments.seed)?;
    let sample = read(arguments)?;
    if sample.held_out.is_empty() {
        return Err(
            format!("{} needs at least two different lines", arguments.file.display()).into()
        );
    }
    print(&sample, &sample.test(arguments.rate, arguments.seed)?, arguments.rate);
    Ok(())
}

/// Shows progress if stderr is a terminal.
fn read(arguments: &Arguments) -> Result<Sample, Box<dyn Error>> {
    let name = arguments.file.display().to_string();
    let file = File::open(&arguments.file).map_err(|error| format!("{name}: {error}"))?;
    let progress = ProgressBar::new(file.metadata()?.len())
        .with_style(ProgressStyle::with_template("reading {wide_bar} {bytes}/{total_bytes}")?)
        .with_finish(ProgressFinish::AndClear);
    let limits = if arguments.any_length { Limits::any_length() } else { Limits::default() };
    Ok(Sample::draw(Lines::new(&name, progress.wrap_read(file), limits)?, arguments.keys.get())?)
}

fn print(sample: &Sample, report: &Report, target: f64) {
    let (params, predicted) = (report.filter.params(), report.predicted_rate());
    println!(
        "{} keys inserted (m={} k={}), {} false negatives",
        sample.members.len(),
        params.bits(),
        params.hashes(),
        report.false_negatives
    );
    println!(
        "target {:.4}%, predicted from the bits set {:.4}%\n",
        100.0 * target,
        100.0 * predicted
    );
    println!("probes       asked       yes      rate   within 3 SD of the prediction");
    for (name, seen) in [("held out", report.real), ("random", report.random)] {
        let margin = 300.0 * (predicted * (1.0 - predicted) / seen.trials as f64).sqrt();
        let verdict = if seen.is_consistent_with(predicted) { "yes" } else { "no" };
        let (asked, yes, rate) = (seen.trials, seen.false_positives, 100.0 * seen.rate());
        println!("{name:8} {asked:9} {yes:9} {rate:8.4}%   {verdict} (±{margin:.4}%)");
    }
}
