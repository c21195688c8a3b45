//! The scratch workspace in which all code is built.
//!
//! Cargo trusts modification times, so a file restored from a backup can get the verdict of its
//! successor. On the stage a file is written exactly when its content changes, nobody edits it
//! during a build, and an attempt or a reference can stand in without touching the learner's work.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result};

use crate::{Course, Tree, cargo};

/// Exclusive use of the stage, until dropped.
#[derive(Debug)]
pub struct Stage {
    course_root: PathBuf,
    folder: PathBuf,
    _lock: File,
}

impl Stage {
    /// Takes the stage in `folder`. If another xtask has it, calls `on_wait` and waits.
    pub fn enter(course: &Course, folder: PathBuf, on_wait: impl FnOnce()) -> Result<Self> {
        let lock = Self::lock(&folder, on_wait)?;
        let stage = Self { course_root: course.root().to_owned(), folder, _lock: lock };
        stage.clear_if_copied()?;
        Ok(stage)
    }

    /// Keeps other xtasks out of `folder` until the file is dropped. Calls `on_wait` if one is in.
    pub fn lock(folder: &Path, on_wait: impl FnOnce()) -> Result<File> {
        let lock = fs::create_dir_all(folder)
            .and_then(|()| File::create(folder.join("lock")))
            .with_context(|| format!("cannot write to {}", folder.display()))?;
        match lock.try_lock() {
            Err(TryLockError::WouldBlock) => {
                on_wait();
                lock.lock()?;
            }
            other => other?,
        }
        Ok(lock)
    }

    /// Cargo remembers a twin's source by its absolute path, so in a copy of a stage it would go
    /// on watching the original's. With every file written anew, it rebuilds the course's crates.
    fn clear_if_copied(&self) -> Result<()> {
        let (record, here) = (self.folder.join("location"), self.folder.canonicalize()?);
        let here = here.as_os_str().as_encoded_bytes();
        if !fs::read(&record).is_ok_and(|recorded| recorded == here) {
            Tree::default().mirror_to(&self.workspace())?;
            fs::write(record, here)?;
        }
        Ok(())
    }

    /// The root of the staged workspace.
    pub fn workspace(&self) -> PathBuf {
        self.folder.join("workspace")
    }

    pub(crate) fn target(&self) -> PathBuf {
        self.folder.join("target")
    }

    /// What has been built from the package or target called `name`, and from its twin.
    pub(crate) fn artefacts_of(&self, name: &str) -> Vec<PathBuf> {
        let is_its = |path: &PathBuf| {
            let file = path.file_stem().unwrap_or_default().to_string_lossy().replace('_', "-");
            let file = file.trim_start_matches("lib");
            // Cargo appends a hash to all but a finished program.
            let unhashed = file.rsplit_once('-').map_or(file, |(unhashed, _)| unhashed);
            file == name || unhashed.trim_end_matches("-modelled") == name
        };
        let folders =
            ["debug", "debug/deps", "debug/.fingerprint"].map(|it| self.target().join(it));
        folders
            .iter()
            .flat_map(fs::read_dir)
            .flatten()
            .flatten()
            .map(|entry| entry.path())
            .filter(is_its)
            .collect()
    }

    /// A cargo `subcommand` on the staged workspace. It starts in the course's own folder, so
    /// that the same cargo configuration applies.
    pub fn cargo(&self, subcommand: &str) -> Command {
        let mut command = cargo(&self.course_root, subcommand);
        command.arg("--manifest-path").arg(self.workspace().join("Cargo.toml"));
        command.env("CARGO_TARGET_DIR", self.target()).stdin(Stdio::null());
        command
    }
}
