//! The program, `bloomdedup`.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::{Parser, value_parser};
use program::Failure;

use crate::{DedupError, Layer, Seen, copy_new_lines};

/// Prints each line once, in order, as it arrives
///
/// Lines are compared byte for byte, and may be up to 64 MiB long. None is ever repeated. With the
/// chance given by --rate, a new line is taken for a repeat and lost.
#[derive(Parser)]
#[command(name = "bloomdedup")]
struct Arguments {
    /// The files to read, as one stream; - is standard input
    #[arg(default_value = "-")]
    files: Vec<PathBuf>,
    /// The highest chance that any one new line is lost
    #[arg(short = 'p', long, default_value = "1e-9")]
    rate: f64,
    /// How many distinct lines fit before the filter first grows
    #[arg(short = 'n', long, default_value_t = 1 << 22, value_parser = value_parser!(u64).range(1..))]
    capacity: u64,
    /// Fixes the hash. By default it is random, so that no line is unlucky twice
    #[arg(long)]
    seed: Option<u64>,
    /// Do not print the summary on stderr
    #[arg(short, long)]
    quiet: bool,
}

/// Runs the program.
pub fn main() -> ExitCode {
    let Arguments { files, rate, capacity, seed, quiet } = Arguments::parse();
    let fail = |failure: Failure| program::exit_code("bloomdedup", Err(failure));
    let mut seen = match Seen::new(capacity, rate, seed.unwrap_or_else(|| fastrand::u64(..))) {
        Ok(seen) => seen,
        Err(error) => return fail(error.into()),
    };

    let mut status = ExitCode::SUCCESS;
    for path in &files {
        match copy(path, &mut seen) {
            Ok(()) => {}
            Err(DedupError::Write(error)) if program::is_closed_pipe(&error) => return status,
            // Like cat, go on to the next file.
            Err(error @ (DedupError::Read(_) | DedupError::LineTooLong(_))) => {
                status = fail(format!("{}: {error}", path.display()).into());
            }
            Err(error) => return fail(error.into()),
        }
    }
    if !quiet {
        let printed: u64 = seen.layers().iter().map(Layer::len).sum();
        eprintln!(
            "bloomdedup: {printed} distinct lines; expected loss {}",
            lines(seen.expected_loss())
        );
    }
    status
}

fn copy(path: &Path, seen: &mut Seen) -> Result<(), DedupError> {
    let output = io::stdout().lock();
    if path == "-" {
        copy_new_lines(io::stdin().lock(), output, seen)
    } else {
        copy_new_lines(File::open(path).map_err(DedupError::Read)?, output, seen)
    }
}

fn lines(count: f64) -> String {
    match count {
        ..1e-9 => "under 1e-9 lines".to_owned(),
        ..0.1 => format!("{count:.0e} lines"),
        _ => format!("{count:.1} lines"),
    }
}
