//! `cargo xtask doctor`

use std::process::Command;
use std::{env, fs};

use anyhow::{Result, ensure};
use course::{Course, Item, Judge, Stage, Status, output_of};

use crate::Outcome;
use crate::report::{Progress, mark};
use crate::style::{indent, say};

const LINKER_REMEDY: &str = if cfg!(target_os = "macos") {
    "Run: xcode-select --install"
} else if cfg!(windows) {
    "Install the Visual Studio Build Tools, with \"Desktop development with C++\"."
} else {
    "Install a C toolchain, such as: sudo apt install build-essential"
};

/// Find out why something does not work
#[derive(clap::Args)]
pub struct Doctor {}

type Examination = fn(&Course) -> Result<()>;

const EXAMINATIONS: [(&str, Examination, &str); 6] = [
    ("Rust is new enough", rust_is_new_enough, "Run: rustup update stable"),
    ("A program links", program_links, LINKER_REMEDY),
    (
        "The build folder is writable",
        |course| Stage::enter(course, course.stage(), || ()).map(drop),
        "Free some space, or set CARGO_TARGET_DIR to another folder.",
    ),
    (
        "Every item has its files",
        items_are_whole,
        "`cargo xtask reset` brings back a src/. Restore any other file from your copy of the course.",
    ),
    (
        "The libraries are downloaded",
        Course::fetch_libraries,
        "Go online and run: cargo fetch\nIf Cargo.toml or Cargo.lock was edited, restore it.",
    ),
    (
        "The checks and the model build",
        checks_build,
        "If that is about your own src/, mend it. Otherwise run `cargo clean`, and try again.",
    ),
];

impl Doctor {
    pub fn run(self, course: &Course) -> Result<Outcome> {
        let mut faults = 0;
        for (title, examine, remedy) in EXAMINATIONS {
            match examine(course) {
                Ok(()) => say!("{} {title}", mark(Status::Passed)),
                Err(error) => {
                    say!(
                        "{} {title}\n{}",
                        mark(Status::Failed),
                        indent(&format!("{error:#}\n{remedy}"))
                    );
                    faults += 1;
                }
            }
        }
        ensure!(faults == 0, "the set-up needs attention");
        Ok(Outcome::Success)
    }
}

fn rustc() -> Command {
    Command::new(env::var_os("RUSTC").unwrap_or_else(|| "rustc".into()))
}

fn rust_is_new_enough(_: &Course) -> Result<()> {
    let (found, needed) = (output_of(rustc().arg("--version"))?, env!("CARGO_PKG_RUST_VERSION"));
    let numbers = |text: &str| {
        text.split([' ', '.']).filter_map(|it| it.parse().ok()).take(2).collect::<Vec<u32>>()
    };
    ensure!(
        numbers(&found) >= numbers(needed),
        "The course needs {needed}, and this is {}.",
        found.trim()
    );
    Ok(())
}

fn program_links(_: &Course) -> Result<()> {
    let folder = tempfile::tempdir()?;
    let source = folder.path().join("empty.rs");
    fs::write(&source, "fn main() {}")?;
    output_of(rustc().arg(source).arg("--out-dir").arg(folder.path())).map(drop)
}

fn items_are_whole(course: &Course) -> Result<()> {
    for item in course.items() {
        for file in ["Cargo.toml", "README.md", "src/lib.rs", "tests/main.rs"] {
            ensure!(item.path(file).exists(), "{}/{file} is missing.", item.folder);
        }
        item.lesson().and(item.starter())?;
    }
    Ok(())
}

/// This is also most of a learner's first build, which an untouched task does not start.
fn checks_build(course: &Course) -> Result<()> {
    let has_models = |item: &&Item| item.lesson().is_ok_and(|lesson| lesson.has_models());
    let Some(item) = course.items().iter().find(has_models).or(course.items().first()) else {
        return Ok(());
    };
    let progress = Progress::default();
    Judge::new(course).build_starter(item, &|event| progress.show(event))
}
