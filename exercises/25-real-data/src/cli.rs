//! The program, `bloomwords`.

use std::fs::File;
use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::process::ExitCode;

use bloom_sizing::params_for;
use clap::Parser;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use program::Failure;

use crate::{LengthFlag, Lines, Report, Sample};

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
    #[command(flatten)]
    length: LengthFlag,
}

/// Runs the program.
pub fn main() -> ExitCode {
    program::main(run)
}

fn run(arguments: Arguments, output: &mut dyn Write) -> Result<(), Failure> {
    // A bad rate is reported before the long read, not after.
    params_for(1, arguments.rate, arguments.seed)?;
    let sample = read(&arguments)?;
    if sample.held_out.is_empty() {
        return Err(
            format!("{} needs at least two different lines", arguments.file.display()).into()
        );
    }
    let report = sample.test(arguments.rate, arguments.seed)?;
    Ok(print(output, &sample, &report, arguments.rate)?)
}

/// Shows progress if stderr is a terminal.
fn read(arguments: &Arguments) -> Result<Sample, Failure> {
    let name = arguments.file.display().to_string();
    let file = File::open(&arguments.file).map_err(|error| format!("{name}: {error}"))?;
    let progress = ProgressBar::new(file.metadata()?.len())
        .with_style(ProgressStyle::with_template("reading {wide_bar} {bytes}/{total_bytes}")?)
        .with_finish(ProgressFinish::AndClear);
    let lines = Lines::new(&name, progress.wrap_read(file), arguments.length.limits())?;
    Sample::draw(lines, arguments.keys.get()).map_err(LengthFlag::advise)
}

fn print(output: &mut dyn Write, sample: &Sample, report: &Report, target: f64) -> io::Result<()> {
    let (params, predicted) = (report.filter.params(), report.predicted_rate());
    writeln!(
        output,
        "{} keys inserted (m={} k={}), {} false negatives",
        sample.members.len(),
        params.bits(),
        params.hashes(),
        report.false_negatives
    )?;
    writeln!(
        output,
        "target {:.4}%, predicted from the bits set {:.4}%\n",
        100.0 * target,
        100.0 * predicted
    )?;
    writeln!(output, "probes       asked       yes      rate   within 3 SD of the prediction")?;
    for (name, seen) in [("held out", report.real), ("random", report.random)] {
        let margin = 300.0 * (predicted * (1.0 - predicted) / seen.trials as f64).sqrt();
        let verdict = if seen.is_consistent_with(predicted) { "yes" } else { "no" };
        let (asked, yes, rate) = (seen.trials, seen.false_positives, 100.0 * seen.rate());
        writeln!(output, "{name:8} {asked:9} {yes:9} {rate:8.4}%   {verdict} (±{margin:.4}%)")?;
    }
    Ok(())
}
