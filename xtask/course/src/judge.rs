//! From an item and some source to a verdict.

use std::collections::{BTreeSet, HashMap};
use std::path::PathBuf;
use std::{env, fs, str};

use anyhow::Result;

use crate::compile::{Build, build};
use crate::manifests::reachable;
use crate::run::Suite;
use crate::{Check, CheckResult, Course, Item, Manifest, Reach, Stage, Track, Tree, Verdict};

/// Whose code to check.
#[derive(Debug, Clone, Copy)]
pub enum Subject<'a> {
    /// What is in the item's `src/`.
    Learner,
    /// The reference, in its own crate.
    Solution,
    /// This source, in place of the learner's.
    Source(&'a Tree),
}

/// News of a verdict in the making.
#[derive(Debug, Clone, Copy)]
pub enum Event<'a> {
    /// Another xtask is building.
    Waiting,
    /// A line of cargo's progress.
    Cargo(&'a str),
    /// A check has ended. They come in the lesson's order, and not at all for a known verdict.
    Checked(&'a CheckResult),
}

/// Gives verdicts. It reads each crate once, so make a new one to see new edits.
#[derive(Debug)]
pub struct Judge<'a> {
    course: &'a Course,
    crates: HashMap<String, Crate>,
}

#[derive(Debug)]
struct Crate {
    files: Tree,
    digest: u128,
    dependencies: Vec<String>,
}

/// Everything that one verdict depends on.
struct Case<'a> {
    /// The crate whose checks are run.
    folder: String,
    /// That crate and all that it needs, each of which has been read.
    crates: BTreeSet<String>,
    replacement: Option<&'a Tree>,
}

impl<'a> Judge<'a> {
    /// A judge that has read nothing yet.
    pub fn new(course: &'a Course) -> Self {
        Self { course, crates: HashMap::new() }
    }

    /// The verdict on `subject`. It is worked out only if something has changed since last time.
    pub fn verdict(
        &mut self,
        item: &Item,
        subject: Subject,
        notify: &dyn Fn(Event),
    ) -> Result<Verdict> {
        if let Some(known) = self.known_verdict(item, subject)? {
            return Ok(known);
        }
        let case = self.case(item, subject)?;
        let (verdict, is_repeatable) = self.try_case(&case, &item.lesson()?.checks, notify)?;
        if is_repeatable && case.replacement.is_none() {
            let mut memory = Tree::default();
            memory.insert(memory_file(&case), serde_json::to_vec(&(self.key(&case)?, &verdict))?);
            memory.write_to(&self.memory_folder())?;
        }
        Ok(verdict)
    }

    /// The verdict on `subject`, if it can be had without building anything.
    pub fn known_verdict(&mut self, item: &Item, subject: Subject) -> Result<Option<Verdict>> {
        match subject {
            Subject::Source(_) => return Ok(None),
            Subject::Learner if item.id.track == Track::Task && item.is_untouched()? => {
                return Ok(Some(Verdict::not_started(&item.lesson()?.checks)));
            }
            _ => {}
        }
        let case = self.case(item, subject)?;
        let stored = fs::read(self.memory_folder().join(memory_file(&case))).unwrap_or_default();
        let key = self.key(&case)?;
        let remembered = serde_json::from_slice::<(String, Verdict)>(&stored).ok();
        Ok(remembered.filter(|(old_key, _)| *old_key == key).map(|(_, verdict)| verdict))
    }

    /// Runs `checks` on `subject`, whatever is already known.
    pub fn run(
        &mut self,
        item: &Item,
        subject: Subject,
        checks: &[Check],
        notify: &dyn Fn(Event),
    ) -> Result<Verdict> {
        let case = self.case(item, subject)?;
        Ok(self.try_case(&case, checks, notify)?.0)
    }

    fn case<'s>(&mut self, item: &Item, subject: Subject<'s>) -> Result<Case<'s>> {
        let (folder, replacement) = match subject {
            Subject::Learner => (item.folder.clone(), None),
            Subject::Solution => item.solution_source().map(|_| (item.solution_folder(), None))?,
            Subject::Source(source) => (item.folder.clone(), Some(source)),
        };
        let reached = reachable(&folder, |folder| Ok(self.read(folder)?.dependencies.clone()))?;
        // A twin's source is its owner's, and a reference includes its checks from the exercise.
        let owners =
            reached.iter().chain([&item.folder]).map(|it| it.trim_end_matches("/modelled"));
        let crates: BTreeSet<_> = owners.map(str::to_owned).collect();
        for folder in &crates {
            self.read(folder)?;
        }
        Ok(Case { folder, crates, replacement })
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

    /// Also covers xtask itself, which cargo rebuilds when the compiler changes.
    fn key(&self, case: &Case) -> Result<String> {
        let mut inputs = self.workspace_files(case)?;
        for folder in &case.crates {
            inputs.insert(folder, self.crates[folder].digest.to_le_bytes());
        }
        inputs.insert("xtask", format!("{:?}", env::current_exe()?.metadata()?.modified()?));
        Ok(format!("{:x}", inputs.digest()))
    }

    fn workspace_files(&self, case: &Case) -> Result<Tree> {
        let mut files = Tree::default();
        files.insert("Cargo.toml", self.course.manifest().narrowed_to(&case.folder));
        files.insert("Cargo.lock", fs::read(self.course.root().join("Cargo.lock"))?);
        Ok(files)
    }

    fn memory_folder(&self) -> PathBuf {
        self.course.scratch().join("verdicts")
    }

    /// Returns the verdict, and whether the same inputs are sure to give it again.
    fn try_case(
        &self,
        case: &Case,
        checks: &[Check],
        notify: &dyn Fn(Event),
    ) -> Result<(Verdict, bool)> {
        let mut own_files = self.crates[&case.folder].files.clone();
        if let Some(source) = case.replacement {
            own_files.graft("src", source);
        }
        if let Some(problem) = unreadable_source(&own_files, &case.folder) {
            return Ok((Verdict::does_not_compile(checks, problem), true));
        }

        let stage = Stage::enter(self.course, || notify(Event::Waiting))?;
        self.workspace_files(case)?.write_to(&stage.workspace())?;
        for folder in &case.crates {
            let files =
                if *folder == case.folder { &own_files } else { &self.crates[folder].files };
            files.mirror_to(&stage.workspace().join(folder))?;
        }
        let folder = stage.workspace().join(&case.folder);
        let (program, warnings) =
            match build(&stage, &case.folder, Manifest::read(&folder)?.package()?, notify)? {
                Build::Succeeded { program, warnings } => (program, warnings),
                Build::Failed { errors } => {
                    return Ok((Verdict::does_not_compile(checks, errors), true));
                }
            };

        let suite = Suite::open(program, folder)?;
        let outcomes = suite.run(checks, notify)?;
        let is_repeatable = outcomes.iter().all(|outcome| outcome.is_repeatable);
        let unlisted = suite.names().filter(|name| checks.iter().all(|check| check.name != *name));
        let verdict = Verdict {
            warnings,
            unlisted: unlisted.map(str::to_owned).collect(),
            ..Verdict::of(outcomes.into_iter().map(|outcome| outcome.result).collect())
        };
        Ok((verdict, is_repeatable))
    }
}

fn memory_file(case: &Case) -> String {
    format!("{}.json", case.folder)
}

/// The compiler reports these with no place in the source, like a fault of the machine.
fn unreadable_source(files: &Tree, folder: &str) -> Option<String> {
    let is_garbled =
        |(path, bytes): &(&str, &[u8])| path.ends_with(".rs") && str::from_utf8(bytes).is_err();
    if let Some((path, _)) = files.files().find(is_garbled) {
        Some(format!("{folder}/{path} is not UTF-8, as Rust source must be. Save it as UTF-8."))
    } else {
        files.text("src/lib.rs").is_none().then(|| format!("{folder}/src/lib.rs is missing."))
    }
}
