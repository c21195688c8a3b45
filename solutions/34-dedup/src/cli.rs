//! The program, `bloomdedup`.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::{Parser, value_parser};
use program::Failure;
use rayon::ThreadPoolBuilder;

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
    /// How many threads share the work, once the filter has outgrown the processor's cache
    #[arg(short = 'j', long, default_value_t = default_threads(), value_parser = value_parser!(u8).range(1..))]
    threads: u8,
    /// Do not print the summary on stderr
    #[arg(short, long)]
    quiet: bool,
}

/// A layer has four parts at the default rate, so more threads would find little to do.
fn default_threads() -> u8 {
    std::thread::available_parallelism().map_or(1, |cores| cores.get().min(4) as u8)
}

/// Runs the program.
pub fn main() -> ExitCode {
    let Arguments { files, rate, capacity, seed, threads, quiet } = Arguments::parse();
    let fail = |failure: Failure| program::exit_code("bloomdedup", Err(failure));
    let mut seen = match Seen::new(capacity, rate, seed.unwrap_or_else(|| fastrand::u64(..))) {
        Ok(seen) => seen,
        Err(error) => return fail(error.into()),
    };

    if let Err(error) =
        ThreadPoolBuilder::new().num_threads(threads.into()).use_current_thread().build_global()
    {
        return fail(format!("cannot start {threads} threads: {error}; try --threads 1").into());
    }
    // With a pipe's usual 64 KiB, its two ends take turns. These may be no pipes, which is no error.
    #[cfg(target_os = "linux")]
    for end in [rustix::stdio::stdin(), rustix::stdio::stdout()] {
        let _ = rustix::pipe::fcntl_setpipe_size(end, crate::chunks::READ_BYTES);
    }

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
