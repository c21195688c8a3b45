//! The program, `bloombreach`.

use std::io::{self, BufWriter, IsTerminal, Read, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

use bloom_lines::Lines;
use clap::Parser;
use encoding_rs_io::DecodeReaderBytesBuilder;
use program::is_closed_pipe;
use web::{Access, Client, Failure, Limits, Listen, Origin, Server};

use crate::{Checker, Digest, Entry, List, routes};

const MAX_INPUT: usize = 16 << 20;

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
    let passwords = read_passwords()?;
    if passwords.trim().is_empty() {
        return Err("no password was given, so none was checked".into());
    }
    let (mut verdicts, mut is_any_breached) = (String::new(), false);
    for (number, line) in (1..).zip(passwords.lines()).filter(|it| !it.1.trim().is_empty()) {
        // Spaces at the ends may be part of the password, or of how the file was saved.
        let count = match checker.times_seen(line.as_bytes())? {
            None if line != line.trim() => checker.times_seen(line.trim().as_bytes())?,
            count => count,
        };
        is_any_breached |= count.is_some();
        let verdict = count.map_or("not on the list".into(), |it| format!("breached (count {it})"));
        verdicts += &format!("line {number}: {verdict}\n");
    }
    // All at the end, so that the exit status covers every line even if the reader leaves early.
    print(|output| output.write_all(verdicts.as_bytes()))?;
    Ok(is_any_breached)
}

/// Not by task 25's `Lines`, which would drop the spaces at a password's ends.
fn read_passwords() -> Result<String, Failure> {
    if io::stdin().is_terminal() {
        return Ok(rpassword::prompt_password("Password: ")?);
    }
    let input =
        DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(io::stdin());
    let mut bytes = Vec::new();
    input.take(MAX_INPUT as u64 + 1).read_to_end(&mut bytes)?;
    let is_fit = |text: &String| {
        text.len() <= MAX_INPUT && text.lines().all(|line| !line.contains(['\0', '\r']))
    };
    let rule = "the passwords must be at most 16 MiB of UTF-8, with LF or CRLF line ends";
    Ok(String::from_utf8(bytes).ok().filter(is_fit).ok_or(rule)?)
}

fn sample(count: u64) -> Result<(), Failure> {
    let entry = |rank: u64| {
        let digest = Digest::of(format!("hunter{rank}").as_bytes());
        Entry { digest, count: count / (rank + 1) }
    };
    print(|output| (0..count).try_for_each(|rank| writeln!(output, "{}", entry(rank))))
}

fn print(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), Failure> {
    let mut output = BufWriter::new(io::stdout().lock());
    match write(&mut output).and_then(|()| output.flush()) {
        Err(error) if !is_closed_pipe(&error) => Err(error.into()),
        _ => Ok(()),
    }
}
