//! Finds the course and its items.

use std::env;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::{Item, Manifest, Tree};

/// A checkout of the course.
#[derive(Debug)]
pub struct Course {
    root: PathBuf,
    manifest: Manifest,
    items: Vec<Item>,
}

impl Course {
    /// The file that marks a handout.
    pub const HANDOUT_RECORD: &str = ".handout.toml";

    /// The course that the current folder is in.
    pub fn here() -> Result<Self> {
        let here = env::current_dir()?;
        let is_root = |folder: &&Path| folder.join("xtask/course").is_dir();
        Self::at(here.ancestors().find(is_root).context("run this inside the course's folder")?)
    }

    /// The course at `root`. Its items are the workspace's members, so a learner's spare copy of
    /// a folder is not one.
    pub fn at(root: &Path) -> Result<Self> {
        let manifest = Manifest::read(root)?;
        let mut items: Vec<_> =
            manifest.members().filter_map(|it| Item::in_folder(root, it)).collect();
        items.sort_by_key(|item| item.id);
        Ok(Self { root: root.to_owned(), manifest, items })
    }

    /// The folder of the workspace's `Cargo.toml`.
    pub fn root(&self) -> &Path {
        &self.root
    }

    /// The workspace's `Cargo.toml`.
    pub fn manifest(&self) -> &Manifest {
        &self.manifest
    }

    /// Tasks, then bugs, each by number.
    pub fn items(&self) -> &[Item] {
        &self.items
    }

    /// Where xtask keeps what it can always make again.
    pub fn scratch(&self) -> PathBuf {
        let target = env::var_os("CARGO_TARGET_DIR").unwrap_or_else(|| "target".into());
        self.root.join(target).join("xtask")
    }

    /// Where the learner's code is built.
    pub fn stage(&self) -> PathBuf {
        self.scratch().join("stage")
    }

    /// Whether this is a student's copy, which has only some items and none of their solutions.
    pub fn is_handout(&self) -> bool {
        self.root.join(Self::HANDOUT_RECORD).exists()
    }

    /// Refuses a handout, for a command that needs the solutions or changes the course itself.
    pub fn ensure_whole(&self) -> Result<()> {
        ensure!(!self.is_handout(), "this is a handout, and that command needs the whole course");
        Ok(())
    }

    /// Every file of the course, with the starters in place of the learner's work.
    pub fn pristine_files(&self) -> Result<Tree> {
        let mut files = Tree::read_where(&self.root, |name| !matches!(name, ".git" | ".workshop"))?;
        for item in &self.items {
            files.graft(&format!("{}/src", item.folder), &item.starter()?);
        }
        Ok(files)
    }

    /// Where xtask keeps what it could not make again. `cargo clean` does not touch it.
    pub fn keepsakes(&self) -> PathBuf {
        self.root.join(".workshop")
    }

    /// The item whose exercise or solution the current folder is in.
    pub fn item_here(&self) -> Option<&Item> {
        let here = env::current_dir().ok()?;
        let contains = |item: &&Item| {
            here.starts_with(item.path("")) || here.starts_with(item.solution_path(""))
        };
        self.items.iter().find(contains)
    }
}
