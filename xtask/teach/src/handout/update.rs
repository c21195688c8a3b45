//! Writes a handout over an earlier one, without touching a learner's work.

use std::fs;
use std::path::Path;

use anyhow::{Result, ensure};
use course::{Course, Item, Tree, read_toml};
use serde::{Deserialize, Serialize};

const VERSION: u32 = 1;

/// `.handout.toml`: which files are the course's, and so may be replaced or removed.
#[derive(Deserialize, Serialize)]
struct Record {
    version: u32,
    files: Vec<String>,
}

pub fn install(mut files: Tree, out: &Path) -> Result<()> {
    let record = Record {
        version: VERSION,
        files: files.files().map(|(path, _)| path.to_owned()).collect(),
    };
    let record_path = out.join(Course::HANDOUT_RECORD);
    if record_path.exists() {
        let earlier: Record = read_toml(&record_path)?;
        ensure!(earlier.version == VERSION, "{} is from a newer release", out.display());
        let started = started_sources(out, &files)?;
        let is_work = |path: &str| started.iter().any(|source| path.starts_with(source));
        files.retain(|path| !is_work(path));
        // Listing what is there, and not trusting the record's paths, keeps this inside `out`.
        let present = Tree::read_where(out, |name| !matches!(name, ".git" | "vendor"))?;
        let is_dropped = |path: &String| {
            earlier.files.contains(path) && !record.files.contains(path) && !is_work(path)
        };
        for path in present.files().map(|(path, _)| path.to_owned()).filter(is_dropped) {
            let path = out.join(path);
            fs::remove_file(&path)?;
            // This stops at the first folder that is not empty, which is `out` at the latest.
            let _ = path.ancestors().skip(1).try_for_each(fs::remove_dir);
        }
    } else {
        let is_empty = fs::read_dir(out)
            .into_iter()
            .flatten()
            .flatten()
            .all(|entry| entry.file_name() == ".git");
        ensure!(is_empty, "{} is neither empty nor an earlier handout", out.display());
    }
    files.insert(Course::HANDOUT_RECORD, toml::to_string_pretty(&record)?);
    files.write_to(out)
}

/// Each `src/` that is not a starter. Work on an item that was dropped and is now assigned again
/// has no starter beside it to compare with, and counts too.
fn started_sources(out: &Path, incoming: &Tree) -> Result<Vec<String>> {
    let earlier = Course::at(out)?;
    let returning = incoming
        .files()
        .filter_map(|(path, _)| Item::in_folder(out, path.strip_suffix("/lesson.toml")?));
    let mut started = Vec::new();
    for item in earlier.items().iter().cloned().chain(returning) {
        if !item.source()?.is_empty() && !item.is_untouched().unwrap_or(false) {
            started.push(format!("{}/src/", item.folder));
        }
    }
    Ok(started)
}
