//! A folder's files, in memory.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;
use std::{fs, io, str};

use anyhow::{Context, Result};
use serde::de::DeserializeOwned;
use walkdir::WalkDir;
use xxhash_rust::xxh3::Xxh3;

/// Files by their relative path, with `/` on every system. Clones share the contents.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Tree(BTreeMap<String, Arc<[u8]>>);

impl Tree {
    /// Reads `folder`, less build output and what editors leave behind. A missing folder is empty.
    pub fn read(folder: &Path) -> Result<Self> {
        Self::read_where(folder, |name| !Self::is_clutter(name))
    }

    /// Whether a file or folder of this name is an editor's or an archiver's, and no source.
    pub fn is_clutter(name: &str) -> bool {
        name.starts_with(['.', '#']) || name.ends_with('~') || name == "__MACOSX"
    }

    /// Reads the files and folders below `folder` whose names `is_wanted` accepts.
    pub fn read_where(folder: &Path, is_wanted: impl Fn(&str) -> bool) -> Result<Self> {
        let walk = WalkDir::new(folder).min_depth(1).follow_links(true).into_iter().filter_entry(
            |entry| {
                let is_build_output = || {
                    entry.path().join("CACHEDIR.TAG").exists()
                        || entry.file_name() == "target"
                            && entry.path().with_file_name("Cargo.toml").exists()
                };
                is_wanted(&entry.file_name().to_string_lossy())
                    && !(entry.file_type().is_dir() && is_build_output())
            },
        );
        let mut tree = Self::default();
        for entry in walk {
            let read = entry.map_err(io::Error::from).and_then(|entry| {
                let contents =
                    entry.file_type().is_file().then(|| fs::read(entry.path())).transpose()?;
                Ok(contents.map(|contents| (entry.into_path(), contents)))
            });
            match read {
                Ok(Some((path, contents))) => tree.insert(relative_name(&path, folder)?, contents),
                // An editor's temporary file can vanish between being listed and being read.
                Err(error) if error.kind() != io::ErrorKind::NotFound => {
                    return Err(error).with_context(|| format!("cannot read {}", folder.display()));
                }
                _ => {}
            }
        }
        Ok(tree)
    }

    /// Makes `folder` hold these files and no others that [`read`](Self::read) would see.
    pub fn mirror_to(&self, folder: &Path) -> Result<()> {
        for extra in Self::read(folder)?.0.keys().filter(|path| !self.0.contains_key(*path)) {
            fs::remove_file(folder.join(extra))?;
        }
        self.write_to(folder)
    }

    /// Makes `folder` hold these files and nothing else at all. For scratch folders only.
    pub fn replace(&self, folder: &Path) -> Result<()> {
        for entry in WalkDir::new(folder).min_depth(1).contents_first(true).into_iter().flatten() {
            let path = entry.path();
            if entry.file_type().is_dir() {
                // This fails unless it is empty.
                let _ = fs::remove_dir(path);
            } else if !self.0.contains_key(&relative_name(path, folder)?) {
                fs::remove_file(path)?;
            }
        }
        self.write_to(folder)
    }

    /// Writes the files that differ, so that cargo rebuilds exactly what has changed.
    pub fn write_to(&self, folder: &Path) -> Result<()> {
        for (relative, contents) in self.files() {
            let path = folder.join(relative);
            if !fs::read(&path).is_ok_and(|old| old == contents) {
                fs::create_dir_all(path.parent().unwrap_or(folder))
                    .and_then(|()| fs::write(&path, contents))
                    .with_context(|| format!("cannot write {}", path.display()))?;
            }
        }
        Ok(())
    }

    /// Adds or replaces a file.
    pub fn insert(&mut self, path: impl Into<String>, contents: impl Into<Vec<u8>>) {
        self.0.insert(path.into(), contents.into().into());
    }

    /// Replaces everything under `folder` by `contents`.
    pub fn graft(&mut self, folder: &str, contents: &Self) {
        let prefix = format!("{folder}/");
        self.0.retain(|path, _| !path.starts_with(&prefix));
        self.0.extend(
            contents.0.iter().map(|(path, bytes)| (format!("{prefix}{path}"), Arc::clone(bytes))),
        );
    }

    /// Keeps the files whose paths `is_wanted` accepts.
    pub fn retain(&mut self, is_wanted: impl Fn(&str) -> bool) {
        self.0.retain(|path, _| is_wanted(path));
    }

    /// Paths and contents, sorted by path.
    pub fn files(&self) -> impl Iterator<Item = (&str, &[u8])> {
        self.0.iter().map(|(path, contents)| (path.as_str(), &contents[..]))
    }

    /// A file's text, with a byte-order mark and Windows line ends taken out.
    pub fn text(&self, path: &str) -> Option<String> {
        let text = str::from_utf8(self.0.get(path)?).ok()?;
        Some(text.trim_start_matches('\u{feff}').replace("\r\n", "\n"))
    }

    /// Whether both hold the same text, however an editor or git has saved it.
    pub fn reads_the_same_as(&self, other: &Self) -> bool {
        let same_text =
            |path: &String| self.text(path).is_some_and(|it| Some(it) == other.text(path));
        self.0.keys().eq(other.0.keys())
            && self.0.keys().all(|path| self.0[path] == other.0[path] || same_text(path))
    }

    /// Whether there are no files.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// A hash of every path and every byte.
    pub fn digest(&self) -> u128 {
        let mut hasher = Xxh3::new();
        for part in self.files().flat_map(|(path, contents)| [path.as_bytes(), contents]) {
            hasher.update(&part.len().to_le_bytes());
            hasher.update(part);
        }
        hasher.digest128()
    }
}

fn relative_name(path: &Path, folder: &Path) -> Result<String> {
    Ok(path.strip_prefix(folder)?.to_string_lossy().replace('\\', "/"))
}

/// Reads a text file. An error names it.
pub fn read_text(path: &Path) -> Result<String> {
    fs::read_to_string(path).with_context(|| format!("cannot read {}", path.display()))
}

/// Reads a TOML file. An error names it.
pub fn read_toml<T: DeserializeOwned>(path: &Path) -> Result<T> {
    toml::from_str(&read_text(path)?).with_context(|| format!("cannot read {}", path.display()))
}
