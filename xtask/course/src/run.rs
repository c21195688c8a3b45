//! Runs an item's checks, each in a process of its own.

use std::fs::File;
use std::io::{Read, Write};
use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus};
use std::sync::{Mutex, mpsc};
use std::time::Duration;
use std::{env, thread};

use anyhow::{Context, Result};
use check::{RECEIPT_VARIABLE, Receipt};

use crate::compile::Programs;
use crate::family::{Excess, Limits, MAX_PROCESSES};
use crate::supervise::{Finished, MAX_OUTPUT, supervise};
use crate::{Check, CheckResult, Event, Needs, Sandbox, Status, output_of};

const MAX_MEMORY: u64 = 1 << 30;
/// A receipt holds one message, so the rest of a longer one is not read.
const MAX_RECEIPT: u64 = 1 << 20;

/// An item's test binary.
pub(crate) struct Suite<'a> {
    programs: Programs,
    folder: PathBuf,
    sandbox: Option<&'a dyn Sandbox>,
    /// The full name of every test in it.
    tests: Vec<String>,
}

pub(crate) struct Outcome {
    pub result: CheckResult,
    /// Whether the check ended by itself. Otherwise the machine may have had a say.
    pub is_repeatable: bool,
}

impl<'a> Suite<'a> {
    /// `folder` is where `cargo test` would run it.
    pub fn open(
        programs: Programs,
        folder: PathBuf,
        sandbox: Option<&'a dyn Sandbox>,
    ) -> Result<Self> {
        let suite = Self { programs, folder, sandbox, tests: Vec::new() };
        let mut list = Command::new(&suite.programs.checks);
        list.args(["--list", "--format", "terse"]);
        let listing = output_of(&mut suite.confine(list, Needs::default())?)
            .context("cannot list the checks")?;
        let tests =
            listing.lines().filter_map(|line| line.strip_suffix(": test")).map(str::to_owned);
        Ok(Self { tests: tests.collect(), ..suite })
    }

    fn confine(&self, mut command: Command, mut needs: Needs) -> Result<Command> {
        command.current_dir(&self.folder);
        let Some(sandbox) = self.sandbox else { return Ok(command) };
        needs.readable.extend(
            [&self.programs.checks, &self.folder].into_iter().chain(&self.programs.others).cloned(),
        );
        sandbox.confine(command, &needs)
    }

    /// The tests' names without their modules.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.tests.iter().filter_map(|test| test.rsplit("::").next())
    }

    /// Runs `checks` side by side, and reports each as soon as those before it have ended.
    pub fn run(&self, checks: &[Check], notify: &dyn Fn(Event)) -> Result<Vec<Outcome>> {
        let (jobs, results): (Vec<_>, Vec<_>) = checks
            .iter()
            .map(|check| {
                let (sender, result) = mpsc::channel();
                ((check, sender), result)
            })
            .unzip();
        let jobs = Mutex::new(jobs.into_iter());
        let next_job = || jobs.lock().expect("nothing panics under this lock").next();
        thread::scope(|scope| {
            for _ in 0..thread::available_parallelism().map_or(1, NonZero::get).min(checks.len()) {
                scope.spawn(|| {
                    while let Some((check, sender)) = next_job() {
                        let _ = sender.send(self.run_one(check));
                    }
                });
            }
            let outcomes = results.iter().map(|result| {
                let outcome = result.recv()??;
                notify(Event::Checked(&outcome.result));
                Ok(outcome)
            });
            outcomes.collect()
        })
    }

    fn run_one(&self, check: &Check) -> Result<Outcome> {
        let Some((_, test)) = self.names().zip(&self.tests).find(|(name, _)| *name == check.name)
        else {
            return Ok(Outcome::new(check, Some(MISSING.to_owned()), true));
        };
        // Also its temporary folder, so that a check that is stopped leaves nothing behind.
        let scratch = tempfile::tempdir().context("cannot make a temporary folder")?;
        let receipt = scratch.path().join("receipt");
        let tokens = format!("{} {}", getrandom::u64()?, getrandom::u64()?);
        File::create(&receipt)?;
        let mut command = Command::new(&self.programs.checks);
        command.args([test, "--exact", "--include-ignored", "--nocapture", "--quiet"]);
        command.env(RECEIPT_VARIABLE, &receipt).env("RUST_BACKTRACE", "0");
        command.envs(["TMPDIR", "TMP"].map(|variable| (variable, scratch.path())));
        let needs = Needs {
            writable: vec![receipt.clone()],
            scratch: Some(scratch.path().to_owned()),
            ..Needs::default()
        };
        let limits = Limits { time: check.time_limit(), memory: MAX_MEMORY };
        let Finished { ending, output } =
            supervise(self.confine(command, needs)?, &tokens, limits)?;

        let (failure, is_repeatable) = match (ending, read_receipt(&receipt, &tokens)) {
            (Err(excess), _) => (Some(explain_excess(excess, check.time_limit())), false),
            (Ok(_), Some(receipt)) => (receipt.failure, true),
            (Ok(status), None) => (Some(explain_early_end(status, &output)), false),
        };
        if failure.is_some() {
            drop(scratch);
            ensure_room()?;
        }
        let failure =
            failure.map(|message| match output.replacen("running 1 test", "", 1).trim() {
                "" => message,
                output => format!("{message}\n\nIt printed:\n{output}"),
            });
        Ok(Outcome::new(check, failure, is_repeatable))
    }
}

const MISSING: &str =
    "This check is listed in lesson.toml but is not in tests/. Restore that folder.";

impl Outcome {
    fn new(check: &Check, failure: Option<String>, is_repeatable: bool) -> Self {
        let status = if failure.is_some() { Status::Failed } else { Status::Passed };
        let message = failure.unwrap_or_default();
        Self { result: CheckResult::new(check, status, message), is_repeatable }
    }
}

/// With no room for its files or its receipt, a check fails through no fault of the code.
fn ensure_room() -> Result<()> {
    tempfile::tempfile().and_then(|mut file| file.write_all(&vec![1; 1 << 20])).with_context(|| {
        format!("the checks need room in the temporary folder, {}", env::temp_dir().display())
    })
}

fn read_receipt(path: &Path, tokens: &str) -> Option<Receipt> {
    let mut bytes = Vec::new();
    File::open(path).ok()?.take(MAX_RECEIPT).read_to_end(&mut bytes).ok()?;
    Receipt::decode(&String::from_utf8_lossy(&bytes), tokens)
}

fn explain_excess(excess: Excess, time_limit: Duration) -> String {
    let seconds = time_limit.as_secs_f64();
    match excess {
        Excess::ProcessorTime => {
            format!("Stopped after {seconds} s of computing. Look for an endless loop.")
        }
        Excess::Idleness => format!(
            "Stopped after {} s in which every thread was waiting. Look for a deadlock.",
            seconds / 2.0
        ),
        Excess::Duration => format!(
            "Stopped after {} s. Look for a loop that sleeps and retries for ever.",
            seconds * 10.0
        ),
        Excess::Memory => format!(
            "Stopped for using more than {} MiB of memory. Look for something that grows without end.",
            MAX_MEMORY >> 20
        ),
        Excess::Processes => format!("Stopped for starting more than {MAX_PROCESSES} processes."),
        Excess::Output => format!(
            "Stopped for printing more than {} MiB. Look for a print in a loop.",
            MAX_OUTPUT >> 20
        ),
    }
}

fn explain_early_end(status: ExitStatus, output: &str) -> String {
    if output.contains("overflowed its stack") || output.contains("stack overflow") {
        "A stack overflow ended the check. Look for endless recursion.".to_owned()
    } else if output.contains("memory allocation of") {
        "The check asked for more memory than there is. Look at the size that it allocates."
            .to_owned()
    } else if status.code().is_some() {
        format!("The process exited before the check had run to its end ({status}).")
    } else {
        format!("The process was aborted before the check had run to its end ({status}).")
    }
}
