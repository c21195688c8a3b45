//! Reads a submission: each item's `src/`, and nothing else.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use course::{Course, Item, ItemId, Tree, printable};
use walkdir::{DirEntry, WalkDir};

/// For one item's `src/`.
const MAX_BYTES: u64 = 1 << 20;
const MAX_ENTRIES: usize = 200;
/// How many folders an archive may have wrapped round the course's own.
const MAX_WRAPPING: usize = 3;

pub struct Submission {
    pub name: String,
    /// An `Err` if the folder holds no submission.
    pub answers: Result<BTreeMap<ItemId, Answer>>,
}

pub enum Answer {
    Absent,
    /// Why it is not even built.
    Refused(String),
    Source(Tree),
}

/// Calls each folder by its own name or, if two share one, all of them by their paths.
pub fn name_all(folders: &[PathBuf]) -> Result<BTreeMap<String, PathBuf>> {
    let name_by = |name: fn(&Path) -> Option<PathBuf>| -> BTreeMap<_, _> {
        let label = |folder: &Path| {
            printable(&name(folder).as_deref().unwrap_or(folder).to_string_lossy())
                .replace(['\n', '\t'], " ")
        };
        folders.iter().map(|folder| (label(folder), folder.clone())).collect()
    };
    let short = name_by(|folder| Some(std::path::absolute(folder).ok()?.file_name()?.into()));
    let named = if short.len() == folders.len() { short } else { name_by(|_| None) };
    ensure!(named.len() == folders.len(), "a folder is named twice");
    Ok(named)
}

impl Submission {
    pub fn read(name: String, folder: &Path, course: &Course, items: &[&Item]) -> Self {
        let answers = find_root(folder, course).and_then(|root| {
            items.iter().map(|item| Ok((item.id, read_answer(&root, item)?))).collect()
        });
        Self { name, answers }
    }
}

fn is_clutter(entry: &DirEntry) -> bool {
    entry.depth() > 0 && Tree::is_clutter(&entry.file_name().to_string_lossy())
}

fn find_root(folder: &Path, course: &Course) -> Result<PathBuf> {
    let folder =
        folder.canonicalize().with_context(|| format!("cannot open {}", folder.display()))?;
    let is_root = |path: &Path| {
        course.items().iter().any(|item| path.join(&item.folder).join("src").exists())
    };
    let walk = WalkDir::new(&folder).max_depth(MAX_WRAPPING).sort_by_file_name().into_iter();
    let mut folders = walk.filter_entry(|entry| entry.file_type().is_dir() && !is_clutter(entry));
    let mut roots = Vec::new();
    while let Some(entry) = folders.next() {
        if let Some(root) = entry.ok().map(DirEntry::into_path).filter(|path| is_root(path)) {
            roots.push(root);
            // Its `solutions/bugs/` would look like another.
            folders.skip_current_dir();
        }
    }
    match &roots[..] {
        [] => bail!(
            "no submission in {}: there is no exercises/NN-name/src or bugs/NN-name/src",
            folder.display()
        ),
        [root] => Ok(root.clone()),
        [one, other, ..] => {
            bail!("more than one submission: name {} or {}", one.display(), other.display())
        }
    }
}

fn read_answer(root: &Path, item: &Item) -> Result<Answer> {
    let source = root.join(&item.folder).join("src");
    let refusal = |reason: &str| Ok(Answer::Refused(format!("{}/src {reason}.", item.folder)));
    // A link would be followed out here, where the answers are.
    const LINKED: &str = "is or holds a link, which the grader does not follow";
    match source.canonicalize() {
        Err(_) if !source.is_symlink() => return Ok(Answer::Absent),
        Ok(real) if real == source => {}
        _ => return refusal(LINKED),
    }

    let (mut tree, mut bytes) = (Tree::default(), 0);
    for (index, entry) in
        WalkDir::new(&source).into_iter().filter_entry(|entry| !is_clutter(entry)).enumerate()
    {
        let entry = entry?;
        let is_file = entry.file_type().is_file();
        bytes += if is_file { entry.metadata()?.len() } else { 0 };
        if entry.path_is_symlink() {
            return refusal(LINKED);
        } else if bytes > MAX_BYTES || index > MAX_ENTRIES {
            return refusal(&format!(
                "has more than {} KiB or {MAX_ENTRIES} files",
                MAX_BYTES >> 10
            ));
        } else if is_file {
            let parts: Vec<_> =
                entry.path().strip_prefix(&source)?.iter().map(|it| it.to_string_lossy()).collect();
            tree.insert(parts.join("/"), fs::read(entry.path())?);
        }
    }
    Ok(if tree.is_empty() { Answer::Absent } else { Answer::Source(tree) })
}
