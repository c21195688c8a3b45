//! The program, `bloomjoin`.

use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use bloom_lines::{LengthFlag, Limits, Lines, LinesError};
use clap::Parser;
use program::Failure;

use crate::{JoinError, List, exact, probable};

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
    #[command(flatten)]
    length: LengthFlag,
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
    program::main(run)
}

fn run(arguments: Arguments, output: &mut dyn Write) -> Result<(), Failure> {
    // A pipe would be empty on its second scan, and the answer silently wrong.
    if arguments.a.metadata().is_ok_and(|metadata| !metadata.is_file()) {
        let name = arguments.a.display();
        return Err(format!("{name} is read more than once, so it must be an ordinary file").into());
    }
    let limits = arguments.length.limits();
    let (a, b) = (TextFile(&arguments.a, limits), TextFile(&arguments.b, limits));

    let (mut output, mut written) = (BufWriter::new(output), Ok(()));
    let join = if arguments.probable { probable } else { exact };
    let joined = join(&a, &b, arguments.rate, &mut |key| {
        if written.is_ok() {
            written = writeln!(output, "{key}");
        }
    });
    joined.map_err(|error| match error {
        JoinError::List(error) => LengthFlag::advise(error),
        other => other.into(),
    })?;
    Ok(written.and_then(|()| output.flush())?)
}
