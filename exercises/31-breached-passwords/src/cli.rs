//! The program, `bloombreach`.

use std::io::{self, BufWriter, IsTerminal, Read, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

use bloom_lines::Lines;
use clap::Parser;
use web::{Access, Client, Failure, Limits, Listen, Origin, Server};

use crate::{Checker, Digest, Entry, List, routes};

const MAX_INPUT: u64 = 16 << 20;

/// Checks passwords against a list of breached ones, without sending them anywhere
#[derive(Parser)]
#[command(name = "bloombreach")]
enum Command {
    /// Serves a list, as GET /filter and GET /range/PREFIX
    Serve {
        /// Lines of SHA1:count, plain or gzipped; at most 1 GiB of text
        list: PathBuf,
        #[command(flatten)]
        listen: Listen<8031>,
    },
    /// Asks for a password, or reads one from each line of a pipe. Exits with 1 if any is breached,
    /// with or without the spaces at its ends
    Check {
        /// The server
        #[arg(long, value_name = "ADDR", default_value = "127.0.0.1:8031")]
        server: Origin,
    },
    /// Prints a made-up list, of the passwords hunter0, hunter1 and so on
    Sample {
        /// How many
        #[arg(default_value_t = 100_000)]
        count: u64,
    },
}

/// Runs the program.
pub fn main() -> ExitCode {
    let outcome = match Command::parse() {
        Command::Serve { list, listen } => {
            listen.access().map_err(Failure::from).and_then(|it| serve(&list, it))
        }
        Command::Check { server } => match check(server) {
            Ok(true) => return ExitCode::FAILURE,
            outcome => outcome.map(drop),
        },
        Command::Sample { count } => sample(count),
    };
    web::exit_code("bloombreach", outcome)
}

fn serve(path: &Path, access: Access) -> Result<(), Failure> {
    let list = List::read(Lines::open(path, bloom_lines::Limits::default())?)?;
    if list.entries().is_empty() {
        return Err(format!("{} is empty, so every password would pass", path.display()).into());
    }
    eprintln!("{} breached passwords", list.entries().len());
    Ok(Server::bind(access, Limits::default())?.run(routes::handler(list))?)
}

/// Whether any password is breached.
fn check(server: Origin) -> Result<bool, Failure> {
    let client =
        Client::new(server, Duration::from_secs(60)).with_token(web::token().as_deref())?;
    let checker = Checker::new(client)?;
    let mut is_any_breached = false;
    for (number, line) in (1..).zip(read_passwords()?.lines()).filter(|it| !it.1.trim().is_empty())
    {
        // Spaces at the ends may be part of the password, or of how the file was saved.
        let count = match checker.times_seen(line.as_bytes())? {
            None if line != line.trim() => checker.times_seen(line.trim().as_bytes())?,
            count => count,
        };
        is_any_breached |= count.is_some();
        let verdict = count.map_or("not on the list".into(), |it| format!("breached (count {it})"));
        writeln!(io::stdout(), "line {number}: {verdict}")?;
    }
    Ok(is_any_breached)
}

fn read_passwords() -> Result<String, Failure> {
    if io::stdin().is_terminal() {
        return Ok(rpassword::prompt_password("Password: ")?);
    }
    let text = io::read_to_string(io::stdin().take(MAX_INPUT + 1))?;
    if text.len() as u64 > MAX_INPUT
        || text.contains('\0')
        || text.lines().any(|it| it.contains('\r'))
    {
        return Err(
            "the passwords must be at most 16 MiB of UTF-8, with LF or CRLF line ends".into()
        );
    }
    Ok(text.trim_start_matches('\u{FEFF}').to_owned())
}

fn sample(count: u64) -> Result<(), Failure> {
    let entry = |rank: u64| {
        let digest = Digest::of(format!("hunter{rank}").as_bytes());
        Entry { digest, count: count / (rank + 1) }
    };
    let mut output = BufWriter::new(io::stdout().lock());
    let written = (0..count).try_for_each(|rank| writeln!(output, "{}", entry(rank)));
    match written.and_then(|()| output.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(()),
    }
}
