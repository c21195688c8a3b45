//! `.workshop/progress.toml`: which hints the learner has seen. Nothing else needs storing, since
//! an item's status follows from its code.

use std::collections::BTreeMap;
use std::fs;
use std::io::Write;

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};
use tempfile::NamedTempFile;

use crate::{Course, Item, read_toml};

const VERSION: u32 = 1;

#[derive(Deserialize, Serialize)]
struct Progress {
    version: u32,
    /// How many hints have been shown, by item.
    #[serde(default)]
    hints: BTreeMap<String, usize>,
}

impl Course {
    /// The item's hints so far, with one more than last time if there is one.
    pub fn take_hint(&self, item: &Item) -> Result<Vec<String>> {
        let path = self.keepsakes().join("progress.toml");
        let mut progress = match path.exists() {
            true => read_toml(&path)?,
            false => Progress { version: VERSION, hints: BTreeMap::new() },
        };
        ensure!(
            progress.version == VERSION,
            "{} is from a newer release of the course",
            path.display()
        );

        let hints = item.lesson()?.hints;
        let seen = progress.hints.entry(item.id.to_string()).or_default();
        *seen = hints.len().min(seen.saturating_add(1));
        let shown = hints[..*seen].to_vec();

        fs::create_dir_all(self.keepsakes())?;
        let mut file = NamedTempFile::new_in(self.keepsakes())?;
        file.write_all(toml::to_string(&progress)?.as_bytes())?;
        file.persist(path)?;
        Ok(shown)
    }
}
