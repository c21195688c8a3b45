//! Format, lints and `cargo test`.

use std::process::Command;

use anyhow::{Result, ensure};
use course::{Course, Event, Item, Manifest, Stage};

use super::Tally;
use crate::report::Progress;
use crate::style::say;

/// Covers the whole workspace, or only the crates of `items` if there are any.
pub fn verify(course: &Course, items: &[&Item], tally: &mut Tally) -> Result<()> {
    let stage = Stage::enter(course, course.stage(), || Progress::default().show(Event::Waiting))?;
    course.pristine_files()?.replace(&stage.workspace())?;

    let mut packages = Vec::new();
    for folder in items.iter().flat_map(|item| [item.path(""), item.solution_path("")]) {
        packages.push(format!("--package={}", Manifest::read(&folder)?.package()?));
    }
    let scope = |everything: &str| {
        if items.is_empty() { vec![everything.to_owned()] } else { packages.clone() }
    };

    tally.step("rustfmt", || succeed(stage.cargo("fmt").args(scope("--all")).arg("--check")));
    tally.step("clippy and the type check, with warnings denied", || {
        let mut clippy = stage.cargo("clippy");
        clippy.args(scope("--workspace")).args([
            "--locked",
            "--all-targets",
            "--all-features",
            "--keep-going",
        ]);
        succeed(clippy.args(["--", "--deny", "warnings"]))
    });
    if items.is_empty() {
        tally.step("cargo test", || {
            succeed(stage.cargo("test").args(["--locked", "--no-fail-fast"]))
        });
    }
    Ok(())
}

fn succeed(command: &mut Command) -> Result<()> {
    let output = command.output()?;
    let text = [output.stderr, output.stdout]
        .map(|bytes| String::from_utf8_lossy(&bytes).into_owned())
        .concat();
    // A test that cannot run here, for want of a browser or a sandbox, says so.
    text.lines()
        .filter_map(|line| line.find("skipped:").map(|at| &line[at..]))
        .for_each(|it| say!("  {it}"));
    let is_noise = |line: &&str| {
        let line = line.trim_start();
        ["Compiling", "Checking", "Download", "Running", "running", "Doc-tests", "test result: ok"]
            .iter()
            .any(|it| line.starts_with(it))
            || line.ends_with("... ok")
            || line.is_empty()
    };
    ensure!(
        output.status.success(),
        "{}",
        text.lines().filter(|line| !is_noise(line)).collect::<Vec<_>>().join("\n")
    );
    Ok(())
}
