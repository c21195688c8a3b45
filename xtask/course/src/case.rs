//! Everything that one verdict depends on, read into memory.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::Path;
use std::{env, fs, str};

use anyhow::Result;

use crate::manifests::reachable;
use crate::{Course, Item, Reach, Subject, Tree};

/// Reads each of a course's crates once.
#[derive(Debug)]
pub(crate) struct Reader<'a> {
    course: &'a Course,
    crates: HashMap<String, Crate>,
    workspace_digest: Option<u128>,
}

#[derive(Debug)]
struct Crate {
    files: Tree,
    digest: u128,
    dependencies: Vec<String>,
}

pub(crate) struct Case {
    /// The crate whose checks are run.
    pub folder: String,
    /// The files of that crate and of all that it needs, by folder.
    pub crates: BTreeMap<String, Tree>,
    /// The crates whose `src/` is not the course's own.
    pub replaced: BTreeSet<String>,
    /// Differs if anything does that could change the verdict.
    pub key: String,
}

impl<'a> Reader<'a> {
    pub fn new(course: &'a Course) -> Self {
        Self { course, crates: HashMap::new(), workspace_digest: None }
    }

    pub fn case(&mut self, item: &Item, subject: Subject) -> Result<Case> {
        let folder = match subject {
            Subject::Solution => item.solution_source().map(|_| item.solution_folder())?,
            _ => item.folder.clone(),
        };
        let source_for = |owner: &str| match subject {
            Subject::Source(source) if owner == folder => Some(source),
            Subject::Submission(sources) => sources.get(owner),
            _ => None,
        };

        let (mut crates, mut replaced, mut inputs) =
            (BTreeMap::new(), BTreeSet::new(), Tree::default());
        inputs.insert(format!("checks of {folder}"), self.workspace_digest()?.to_le_bytes());
        let reached = reachable(&folder, |folder| Ok(self.read(folder)?.dependencies.clone()))?;
        // A twin's source is its owner's, and a reference includes its checks from the exercise.
        for owner in reached.iter().chain([&item.folder]).map(|it| it.trim_end_matches("/modelled"))
        {
            let Crate { files, digest, .. } = self.read(owner)?;
            let (mut files, mut digest) = (files.clone(), *digest);
            if let Some(source) = source_for(owner) {
                files.graft("src", source);
                digest = files.digest();
                replaced.insert(owner.to_owned());
            }
            inputs.insert(owner, digest.to_le_bytes());
            crates.insert(owner.to_owned(), files);
        }
        Ok(Case { key: format!("{:x}", inputs.digest()), folder, crates, replaced })
    }

    fn read(&mut self, folder: &str) -> Result<&Crate> {
        if !self.crates.contains_key(folder) {
            let dependencies = self.course.direct_dependencies(folder, Reach::Tests)?;
            let files = Tree::read(&self.course.root().join(folder))?;
            self.crates
                .insert(folder.to_owned(), Crate { digest: files.digest(), files, dependencies });
        }
        Ok(&self.crates[folder])
    }

    /// Also covers this program, which cargo rebuilds when the compiler or its flags change.
    fn workspace_digest(&mut self) -> Result<u128> {
        if let Some(digest) = self.workspace_digest {
            return Ok(digest);
        }
        let mut inputs = Tree::default();
        for file in ["Cargo.toml", "Cargo.lock"] {
            inputs.insert(file, fs::read(self.course.root().join(file))?);
        }
        inputs.insert("program", format!("{:?}", env::current_exe()?.metadata()?.modified()?));
        Ok(*self.workspace_digest.insert(inputs.digest()))
    }
}

impl Case {
    /// Writes a workspace that has this case's crate as its one member.
    pub fn write_to(&self, workspace: &Path, course: &Course) -> Result<()> {
        let mut root = Tree::default();
        root.insert("Cargo.toml", course.manifest().narrowed_to(&self.folder));
        root.insert("Cargo.lock", fs::read(course.root().join("Cargo.lock"))?);
        root.write_to(workspace)?;
        self.crates.iter().try_for_each(|(folder, files)| files.replace(&workspace.join(folder)))
    }

    /// The compiler reports these with no place in the source, like a fault of the machine.
    pub fn unreadable_source(&self) -> Option<String> {
        let (folder, files) = (&self.folder, &self.crates[&self.folder]);
        let is_garbled =
            |(path, bytes): &(&str, &[u8])| path.ends_with(".rs") && str::from_utf8(bytes).is_err();
        if let Some((path, _)) = files.files().find(is_garbled) {
            Some(format!("{folder}/{path} is not UTF-8, as Rust source must be. Save it as UTF-8."))
        } else {
            let advice = "`cargo xtask reset` brings the starter back";
            files
                .text("src/lib.rs")
                .is_none()
                .then(|| format!("{folder}/src/lib.rs is missing; {advice}."))
        }
    }
}
