//! The program, `bloomjoin`.

use std::error::Error;
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use bloom_lines::{Limits, Lines, LinesError};
use clap::Parser;

use crate::{List, exact, probable};

/// Prints the lines that two unsorted files have in common
///
/// Either may be gzipped. Blank lines, and spaces around a line, are ignored.
#[derive(Parser)]
#[command(name = "bloomjoin")]
struct Arguments {
    /// The list that goes into the filter: best the shorter one. It is read three times
    a: PathBuf,
    /// The other list, which is read once and may be a pipe
    b: PathBuf,
    /// Skip the last pass, and print the candidates from B, false positives and repeats included
    #[arg(long)]
    probable: bool,
    /// The share of B's other lines that become candidates
    #[arg(short = 'p', long, default_value_t = 0.001)]
    rate: f64,
    /// Read on past 1 GiB of text or 50 million lines
    #[arg(long)]
    any_length: bool,
}

struct TextFile<'a>(&'a Path, Limits);

impl List for TextFile<'_> {
    fn scan(&self, visit: &mut dyn FnMut(&str)) -> Result<(), LinesError> {
        let mut lines = Lines::open(self.0, self.1)?;
        while let Some(line) = lines.next_line()? {
            visit(line.text);
        }
        Ok(())
    }
}

/// Runs the program.
pub fn main() -> ExitCode {
    match run(&Arguments::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("bloomjoin: {error}");
            ExitCode::from(2)
        }
    }
}

fn run(arguments: &Arguments) -> Result<(), Box<dyn Error>> {
    // A pipe would be empty on its second scan, and the answer silently wrong.
    if arguments.a.metadata().is_ok_and(|metadata| !metadata.is_file()) {
        let name = arguments.a.display();
        return Err(format!("{name} is read more than once, so it must be an ordinary file").into());
    }
    let limits = if arguments.any_length { Limits::any_length() } else { Limits::default() };
    let (a, b) = (TextFile(&arguments.a, limits), TextFile(&arguments.b, limits));

    let (mut output, mut written) = (BufWriter::new(io::stdout().lock()), Ok(()));
    let join = if arguments.probable { probable } else { exact };
    join(&a, &b, arguments.rate, &mut |key| {
        if written.is_ok() {
            written = writeln!(output, "{key}");
        }
    })?;
    match written.and_then(|()| output.flush()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(()),
    }
}
