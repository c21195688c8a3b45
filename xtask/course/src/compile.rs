//! Compiles an item's checks, and works out whose fault a failure is.

use std::io::{self, BufRead, BufReader};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use serde::Deserialize;

use crate::{Event, Stage};

/// The name of every item's one test binary.
const TEST_TARGET: &str = "checks";

const TWIN_ADVICE: &str = "\
Your code compiles as it is, but not for the model, which has only the primitives that it can see
into. It offers std's atomics, fences, Mutex, RwLock, Condvar, Barrier, Once, OnceLock, LazyLock,
mpsc, threads and thread_local!; parking_lot's Mutex, RwLock and Condvar; ArcSwap and
ArcSwapOption; CachePadded and Backoff. Use one of those in place of what the error names.";

const API_ADVICE: &str = "\
Your code compiles, but the checks do not compile against it. Keep the starter's public names and
signatures.";

pub(crate) enum Build {
    Succeeded { program: PathBuf, warnings: String },
    Failed { errors: String },
}

/// A line of cargo's `--message-format json`.
#[derive(Deserialize)]
struct Message {
    manifest_path: Option<PathBuf>,
    target: Option<Target>,
    executable: Option<PathBuf>,
    message: Option<Diagnostic>,
}

#[derive(Deserialize)]
struct Target {
    kind: Vec<String>,
}

#[derive(Deserialize)]
struct Diagnostic {
    level: String,
    rendered: String,
    spans: Vec<serde::de::IgnoredAny>,
}

/// Where a diagnostic arose. An error in one of these causes errors in the later ones.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Origin {
    Elsewhere,
    Source,
    Twin,
    Checks,
}

impl Message {
    fn origin(&self, folder: &str) -> Origin {
        let package = self.manifest_path.as_deref().and_then(Path::parent).unwrap_or(Path::new(""));
        let is_test = self.target.as_ref().is_some_and(|target| target.kind == ["test"]);
        match (package.ends_with(folder), is_test) {
            (true, true) => Origin::Checks,
            (true, false) => Origin::Source,
            _ if package.ends_with(format!("{folder}/modelled")) => Origin::Twin,
            _ => Origin::Elsewhere,
        }
    }
}

/// Builds the checks of the crate in `folder`, which is the staged workspace's only member.
pub(crate) fn build(
    stage: &Stage,
    folder: &str,
    package: &str,
    notify: &dyn Fn(Event),
) -> Result<Build> {
    let (reader, writer) = io::pipe()?;
    let mut cargo = stage
        .cargo("build")
        .args(["--package", package, "--test", TEST_TARGET, "--keep-going", "--color", "never"])
        .args(["--message-format", "json-diagnostic-rendered-ansi"])
        .stdout(writer.try_clone()?)
        .stderr(writer)
        .spawn()
        .context("cannot start cargo")?;

    let (mut program, mut diagnostics, mut chatter) = (None, Vec::new(), String::new());
    for line in BufReader::new(reader).lines() {
        let line = line?;
        let Ok(message) = serde_json::from_str::<Message>(&line) else {
            notify(Event::Cargo(line.trim()));
            if !line.trim_start().starts_with("Compiling") {
                chatter += &format!("{line}\n");
            }
            continue;
        };
        let origin = message.origin(folder);
        diagnostics.extend(message.message.map(|diagnostic| (origin, diagnostic)));
        program = message.executable.filter(|_| origin == Origin::Checks).or(program);
    }

    // One without a span only counts the others, or comes from the linker or the disk.
    let at_level =
        |level| diagnostics.iter().filter(move |(_, it)| it.level == level && !it.spans.is_empty());
    let render = |level, origin| -> String {
        at_level(level).filter(|it| it.0 == origin).map(|(_, it)| it.rendered.as_str()).collect()
    };
    if let (true, Some(program)) = (cargo.wait()?.success(), program) {
        return Ok(Build::Succeeded { program, warnings: render("warning", Origin::Source) });
    }
    let origin = at_level("error").map(|it| it.0).min().unwrap_or(Origin::Elsewhere);
    let advice = match origin {
        Origin::Source => "",
        Origin::Twin => TWIN_ADVICE,
        Origin::Checks => API_ADVICE,
        Origin::Elsewhere => {
            let errors = diagnostics.iter().filter(|(_, it)| it.level == "error");
            let errors: String = errors.map(|(_, it)| it.rendered.as_str()).collect();
            bail!("the build failed, but not in {folder}:\n\n{errors}{}", chatter.trim_end());
        }
    };
    Ok(Build::Failed { errors: (render("error", origin) + advice).trim_end().to_owned() })
}
