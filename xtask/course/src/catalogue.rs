//! Finds the course and its items.

use std::collections::BTreeMap;
use std::env;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use crate::{Item, ItemId, Manifest, Track, Tree};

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

    /// The items that `words` name: `7`, `07`, `atomic-bitset`, `bug 4`, `b4`, a folder, a plan, or a
    /// list with ranges such as `1-8,b4`.
    pub fn select(&self, words: &[String]) -> Result<Vec<&Item>> {
        let text = words.join(" ").to_lowercase().replace("bug ", "bug").replace("task ", "task");
        let mut selected: Vec<&Item> = Vec::new();
        for name in text.split([' ', ',']).filter(|name| !name.is_empty()) {
            for item in self.named(name)? {
                if selected.iter().all(|earlier| earlier.id != item.id) {
                    selected.push(item);
                }
            }
        }
        Ok(selected)
    }

    fn named(&self, name: &str) -> Result<Vec<&Item>> {
        if let Some(plan) = self.plans()?.remove(name) {
            return self.select(&[plan]);
        }
        let last_part =
            name.trim_end_matches(['/', '\\']).rsplit(['/', '\\']).next().unwrap_or(name);
        let range = id_range(name);
        let matches = |item: &&Item| match range {
            Some((first, last)) => (first..=last).contains(&item.id),
            None => {
                item.slug == name.trim_start_matches("bug")
                    || item.slug == name
                    || item.folder.ends_with(&format!("/{last_part}"))
            }
        };
        let found: Vec<_> = self.items.iter().filter(matches).collect();
        if found.is_empty() {
            bail!("there is no item `{name}`. The nearest are:\n{}", self.nearest(name));
        }
        Ok(found)
    }

    /// The item lists in `plans.toml`, by name.
    fn plans(&self) -> Result<BTreeMap<String, String>> {
        let path = self.root.join("plans.toml");
        if path.exists() { crate::tree::read_toml(&path) } else { Ok(BTreeMap::new()) }
    }

    fn nearest(&self, name: &str) -> String {
        let distance = |item: &&Item| match name.parse::<ItemId>() {
            Ok(id) if id.track == item.id.track => id.number.abs_diff(item.id.number),
            Ok(_) => u32::MAX,
            Err(_) if item.slug.contains(name) => 0,
            Err(_) => (1000.0 * (1.0 - strsim::jaro_winkler(name, &item.slug))) as u32,
        };
        let mut items: Vec<_> = self.items.iter().collect();
        items.sort_by_key(distance);
        let lines: Vec<_> =
            items.iter().take(3).map(|it| format!("  {:>3}  {}", it.id, it.slug)).collect();
        lines.join("\n")
    }
}

/// `7` is `7-7`, and `b1-5` is `b1-b5`.
fn id_range(name: &str) -> Option<(ItemId, ItemId)> {
    if let Ok(id) = name.parse() {
        return Some((id, id));
    }
    let (first, last) = name.split_once('-')?;
    let (first, mut last): (ItemId, ItemId) = (first.parse().ok()?, last.parse().ok()?);
    if first.track == Track::Bug {
        last.track = Track::Bug;
    }
    Some((first, last))
}
