//! Replaces an item's `src/` without ever losing what was in it.
//!
//! A backup is a plain copy, `.workshop/backups/v1/<item>/<serial>/`, and is never deleted.

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result};

use crate::{Course, Item, Tree};

/// One item's saved versions.
#[derive(Debug)]
pub struct Backups<'a> {
    item: &'a Item,
    folder: PathBuf,
}

impl<'a> Backups<'a> {
    /// Reads nothing yet.
    pub fn of(course: &Course, item: &'a Item) -> Self {
        Self { item, folder: course.keepsakes().join("backups/v1").join(item.id.to_string()) }
    }

    /// Restores the starter. Returns where the learner's work is saved, if there was any.
    pub fn reset(&self) -> Result<Option<PathBuf>> {
        let (work, starter) = (self.work()?, self.item.starter()?);
        let saved_in = match (work, self.versions()?.pop()) {
            (Some(work), Some((folder, newest))) if work == newest => Some(folder),
            (Some(work), _) => Some(self.save(&work)?),
            (None, _) => None,
        };
        starter.mirror_to(&self.item.path("src"))?;
        Ok(saved_in)
    }

    /// Restores the newest backup or, called again, the one before it, round and round. Work that
    /// has no backup gets one first. Returns the backup that was restored.
    pub fn undo(&self) -> Result<Option<PathBuf>> {
        let (work, mut versions) = (self.work()?, self.versions()?);
        let position = versions.iter().position(|(_, version)| Some(version) == work.as_ref());
        versions.rotate_left(position.unwrap_or(0));
        let Some((folder, version)) = versions.pop() else { return Ok(None) };
        if let (Some(work), None) = (work, position) {
            self.save(&work)?;
        }
        version.mirror_to(&self.item.path("src"))?;
        Ok(Some(folder))
    }

    /// What is in `src/`, unless that is nothing or the starter.
    fn work(&self) -> Result<Option<Tree>> {
        let source = self.item.source()?;
        Ok((!source.is_empty() && !source.reads_the_same_as(&self.item.starter()?))
            .then_some(source))
    }

    /// Oldest first. A version that was saved twice stands at its later place.
    fn versions(&self) -> Result<Vec<(PathBuf, Tree)>> {
        let mut versions: Vec<(PathBuf, Tree)> = Vec::new();
        for folder in self.serials().into_iter().map(|serial| self.folder.join(serial.to_string()))
        {
            let version = Tree::read(&folder)?;
            versions.retain(|(_, earlier)| *earlier != version);
            versions.push((folder, version));
        }
        Ok(versions)
    }

    fn serials(&self) -> Vec<u64> {
        let entries = fs::read_dir(&self.folder).into_iter().flatten().flatten();
        let mut serials: Vec<_> =
            entries.filter_map(|it| it.file_name().to_str()?.parse().ok()).collect();
        serials.sort_unstable();
        serials
    }

    /// A backup gets its number only once it is whole.
    fn save(&self, work: &Tree) -> Result<PathBuf> {
        let folder = self.folder.join((self.serials().last().unwrap_or(&0) + 1).to_string());
        let save = || {
            fs::create_dir_all(&self.folder)?;
            let draft = tempfile::tempdir_in(&self.folder)?;
            work.write_to(draft.path())?;
            anyhow::Ok(fs::rename(draft.path(), &folder)?)
        };
        save().with_context(|| {
            format!("cannot back up to {}, so nothing was changed", folder.display())
        })?;
        Ok(folder)
    }
}
