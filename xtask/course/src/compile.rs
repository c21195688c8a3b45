//! Compiles an item's checks, and works out whose fault a failure is.

use std::io::{self, BufRead, BufReader};
use std::path::PathBuf;
use std::process::Command;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;
use std::{fs, thread};

use anyhow::{Context, Result, bail};

use crate::case::Case;
use crate::family::{Family, Limits, POLL};
use crate::messages::Message;
use crate::{Event, Manifest, Needs, Sandbox, Stage, inputs};

/// Source can keep a compiler busy for ever. A submission's libraries are already built.
const SUBMISSION_LIMITS: Limits = Limits { time: Duration::from_secs(120), memory: 4 << 30 };

/// The name of every item's one test binary.
const TEST_TARGET: &str = "checks";

const TWIN_ADVICE: &str = "\
Your code compiles as it is, but not for the model, which has only the primitives that it can see
into. It offers std's atomics, fences, Mutex, RwLock, Condvar, Barrier, Once, OnceLock, LazyLock,
mpsc, threads and thread_local!; parking_lot's locks and Condvar; ArcSwap and ArcSwapOption;
CachePadded, ShardedLock and Backoff. Use one of those in place of what the error names.";

const API_ADVICE: &str = "\
Your code compiles, but the checks do not compile against it. Keep the starter's public names and
signatures.";

pub(crate) enum Build {
    Succeeded { programs: Programs, warnings: String },
    Failed { errors: String },
}

pub(crate) struct Programs {
    pub checks: PathBuf,
    /// The item's own, which the checks may start.
    pub others: Vec<PathBuf>,
}

/// Where a diagnostic arose. An error in one of these causes errors in the later ones.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Origin {
    Elsewhere,
    Source,
    Twin,
    Checks,
}

/// The build of a case that has been written to a stage.
pub(crate) struct Compilation<'a> {
    pub stage: &'a Stage,
    pub case: &'a Case,
    pub sandbox: Option<&'a dyn Sandbox>,
    pub is_submission: bool,
}

struct CargoRun {
    /// `None` if it went over a limit.
    succeeded: Option<bool>,
    messages: Vec<Message>,
    other_lines: String,
}

impl Compilation<'_> {
    pub fn build(&self, notify: &dyn Fn(Event)) -> Result<Build> {
        let run = self.run_cargo(notify)?;
        let render = |level: &str, wanted: Origin| -> String {
            self.diagnostics(&run, level).filter(|it| it.0 == wanted).map(|it| it.1).collect()
        };
        let Some(succeeded) = run.succeeded else {
            return Ok(Build::Failed {
                errors: "Compiling it takes too much time or memory.".to_owned(),
            });
        };
        if self.is_submission
            && let Some(errors) = inputs::objection(self.stage, self.case, succeeded)?
        {
            return Ok(Build::Failed { errors });
        }
        if succeeded {
            return Ok(Build::Succeeded {
                programs: programs(&run.messages)?,
                warnings: render("warning", Origin::Source),
            });
        }

        let origin =
            self.diagnostics(&run, "error").map(|it| it.0).min().unwrap_or(Origin::Elsewhere);
        let advice = match origin {
            Origin::Source => "",
            Origin::Twin => TWIN_ADVICE,
            Origin::Checks => API_ADVICE,
            Origin::Elsewhere => {
                let diagnostics = run.messages.iter().filter_map(|it| it.message.as_ref());
                let errors: String = diagnostics
                    .filter(|it| it.level == "error")
                    .map(|it| it.rendered.as_str())
                    .collect();
                bail!(
                    "the build failed, but not in {}:\n\n{errors}{}",
                    self.case.folder,
                    run.other_lines.trim_end()
                );
            }
        };
        Ok(Build::Failed { errors: (render("error", origin) + advice).trim_end().to_owned() })
    }

    fn diagnostics<'r>(
        &self,
        run: &'r CargoRun,
        level: &str,
    ) -> impl Iterator<Item = (Origin, &'r str)> {
        run.messages.iter().filter_map(move |message| {
            let diagnostic =
                message.message.as_ref().filter(|it| it.level == level && it.is_about_source())?;
            Some((self.origin(message), diagnostic.rendered.as_str()))
        })
    }

    fn origin(&self, message: &Message) -> Origin {
        match (message.is_from(&self.case.folder), message.is_about("test")) {
            (true, true) => Origin::Checks,
            (true, false) => Origin::Source,
            _ if message.is_from(&format!("{}/modelled", self.case.folder)) => Origin::Twin,
            // With prerequisites of their own, a learner can break any crate that builds on them.
            _ if self.case.replaced.len() > 1 => Origin::Source,
            _ => Origin::Elsewhere,
        }
    }

    fn command(&self) -> Result<Command> {
        let workspace = self.stage.workspace();
        let mut cargo = self.stage.cargo("build");
        cargo.args(["--package", Manifest::read(&workspace.join(&self.case.folder))?.package()?]);
        cargo.args(["--test", TEST_TARGET, "--keep-going", "--color", "never"]);
        cargo.args(["--message-format", "json-diagnostic-rendered-ansi"]);
        let Some(sandbox) = self.sandbox else { return Ok(cargo) };

        cargo.arg("--offline").env("CARGO_INCREMENTAL", "0");
        fs::create_dir_all(self.stage.target())?;
        let readable = self.case.crates.keys().map(String::as_str).chain(["Cargo.toml"]);
        let needs = Needs {
            compiler: true,
            readable: readable.map(|it| workspace.join(it)).collect(),
            writable: vec![workspace.join("Cargo.lock"), self.stage.target()],
            scratch: None,
        };
        sandbox.confine(cargo, &needs)
    }

    fn run_cargo(&self, notify: &dyn Fn(Event)) -> Result<CargoRun> {
        if self.sandbox.is_some() {
            self.remove_earlier_submission()?;
        }
        let ((reader, writer), mut command) = (io::pipe()?, self.command()?);
        command.stdout(writer.try_clone()?).stderr(writer);
        let (mut cargo, mut family) = Family::spawn(command).context("cannot start cargo")?;

        let (running, ended) = mpsc::channel::<()>();
        let is_limited = self.is_submission;
        let watchdog = thread::spawn(move || {
            while is_limited && ended.recv_timeout(POLL) == Err(RecvTimeoutError::Timeout) {
                if family.poll(SUBMISSION_LIMITS).is_some() {
                    family.kill();
                    return true;
                }
            }
            false
        });
        let (mut messages, mut other_lines) = (Vec::new(), String::new());
        for line in BufReader::new(reader).lines() {
            let line = line?;
            if let Ok(message) = serde_json::from_str(&line) {
                messages.push(message);
                continue;
            }
            notify(Event::Cargo(line.trim()));
            if !line.trim_start().starts_with("Compiling") {
                other_lines += &format!("{line}\n");
            }
        }
        drop(running);
        let was_stopped = watchdog.join().expect("the watchdog does not panic");
        Ok(CargoRun {
            succeeded: Some(cargo.wait()?.success()).filter(|_| !was_stopped),
            messages,
            other_lines,
        })
    }

    /// So that no submission can include what another has left in the build folder.
    fn remove_earlier_submission(&self) -> Result<()> {
        let record = self.stage.target().with_file_name("submitted-packages");
        for package in fs::read_to_string(&record).unwrap_or_default().lines().chain([TEST_TARGET])
        {
            for path in self.stage.artefacts_of(package) {
                if path.is_dir() { fs::remove_dir_all(path) } else { fs::remove_file(path) }?;
            }
        }
        let mut packages = String::new();
        for folder in &self.case.replaced {
            packages +=
                &format!("{}\n", Manifest::read(&self.stage.workspace().join(folder))?.package()?);
        }
        Ok(fs::write(record, packages)?)
    }
}

fn programs(messages: &[Message]) -> Result<Programs> {
    let of_kind = |kind| {
        messages.iter().filter(move |it| it.is_about(kind)).filter_map(|it| it.executable.clone())
    };
    Ok(Programs {
        checks: of_kind("test").next().context("cargo built no checks")?,
        others: of_kind("bin").collect(),
    })
}
