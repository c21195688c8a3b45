//! A task or a bug, and where its parts are.

use std::fmt;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use anyhow::{Context, Result};

use crate::{Lesson, Tree, read_toml};

/// The two kinds of item.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Track {
    /// Something to build.
    Task,
    /// Something to mend.
    Bug,
}

impl Track {
    /// The folder that holds the learner's crates.
    pub fn folder(self) -> &'static str {
        match self {
            Self::Task => "exercises",
            Self::Bug => "bugs",
        }
    }
}

/// `7` or `b4`, which is also how it displays.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ItemId {
    /// Task or bug.
    pub track: Track,
    /// Counted from 1 within the track.
    pub number: u32,
}

impl fmt::Display for ItemId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let prefix = if self.track == Track::Bug { "b" } else { "" };
        f.pad(&format!("{prefix}{}", self.number))
    }
}

impl FromStr for ItemId {
    type Err = std::num::ParseIntError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (track, digits) = match text.strip_prefix("bug").or(text.strip_prefix('b')) {
            Some(digits) => (Track::Bug, digits),
            None => (Track::Task, text.strip_prefix("task").unwrap_or(text)),
        };
        Ok(Self { track, number: digits.trim_start_matches('-').parse()? })
    }
}

/// One task or bug. Folders are relative to the course's root and use `/` on every system.
#[derive(Debug, Clone)]
pub struct Item {
    /// Its track and number.
    pub id: ItemId,
    /// Such as `atomic-bitset`.
    pub slug: String,
    /// Such as `exercises/07-atomic-bitset`.
    pub folder: String,
    root: PathBuf,
}

impl Item {
    /// The item whose learner's crate is `folder`, if that has the form of one.
    pub fn in_folder(root: &Path, folder: &str) -> Option<Self> {
        let (parent, name) = folder.split_once('/')?;
        let track = [Track::Task, Track::Bug].into_iter().find(|track| track.folder() == parent)?;
        let (number, slug) = name.split_once('-').filter(|_| !name.contains('/'))?;
        Some(Self {
            id: ItemId { track, number: number.parse().ok()? },
            slug: slug.to_owned(),
            folder: folder.to_owned(),
            root: root.to_owned(),
        })
    }

    /// The reference's crate.
    pub fn solution_folder(&self) -> String {
        format!("solutions/{}", self.folder.trim_start_matches("exercises/"))
    }

    /// A path in the learner's crate.
    pub fn path(&self, relative: &str) -> PathBuf {
        self.root.join(&self.folder).join(relative)
    }

    /// A path in the reference's crate.
    pub fn solution_path(&self, relative: &str) -> PathBuf {
        self.root.join(self.solution_folder()).join(relative)
    }

    /// Reads `lesson.toml`.
    pub fn lesson(&self) -> Result<Lesson> {
        read_toml(&self.path("lesson.toml"))
    }

    /// The learner's `src/`, which is empty if it was deleted.
    pub fn source(&self) -> Result<Tree> {
        Tree::read(&self.path("src"))
    }

    /// The reference's `src/`.
    pub fn solution_source(&self) -> Result<Tree> {
        let source = Tree::read(&self.solution_path("src"))?;
        Some(source).filter(|source| !source.is_empty()).with_context(|| {
            format!("this copy of the course has no solution to {}", self.name().to_lowercase())
        })
    }

    /// `Task 7` or `Bug 4`.
    pub fn name(&self) -> String {
        format!("{:?} {}", self.id.track, self.id.number)
    }
}
