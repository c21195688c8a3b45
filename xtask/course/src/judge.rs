//! From an item and some source to a verdict.

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;

use anyhow::{Result, bail};

use crate::case::{Case, Reader};
use crate::compile::{Build, Compilation};
use crate::run::Suite;
use crate::{Check, CheckResult, Course, Item, Sandbox, Stage, Status, Track, Tree, Verdict};

/// Whose code to check.
#[derive(Debug, Clone, Copy)]
pub enum Subject<'a> {
    /// What is in the item's `src/`.
    Learner,
    /// The reference, in its own crate.
    Solution,
    /// This source, in place of the learner's.
    Source(&'a Tree),
    /// Somebody else's sources, by the folder of the crate whose `src/` each replaces.
    Submission(&'a BTreeMap<String, Tree>),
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
    reader: Reader<'a>,
    stage: PathBuf,
    sandbox: Option<&'a dyn Sandbox>,
}

impl<'a> Judge<'a> {
    /// A judge for the code in the course's own folders.
    pub fn new(course: &'a Course) -> Self {
        Self { course, reader: Reader::new(course), stage: course.stage(), sandbox: None }
    }

    /// A judge for submissions, with a stage of its own.
    pub fn sandboxed(course: &'a Course, stage: PathBuf, sandbox: &'a dyn Sandbox) -> Self {
        Self { stage, sandbox: Some(sandbox), ..Self::new(course) }
    }

    /// The verdict on `subject`. It is worked out only if something has changed since last time.
    pub fn verdict(
        &mut self,
        item: &Item,
        subject: Subject,
        notify: &dyn Fn(Event),
    ) -> Result<Verdict> {
        if let Some(verdict) = self.verdict_without_a_build(item, subject, notify)? {
            return Ok(verdict);
        }
        let case = self.reader.case(item, subject)?;
        let (verdict, is_repeatable) =
            self.try_case(&case, subject, &item.lesson()?.checks, notify)?;
        // A grade must stay what it was, even if a limit decided it.
        if is_repeatable || matches!(subject, Subject::Submission(_)) {
            let mut memory = Tree::default();
            memory.insert(self.memory_file(&case), serde_json::to_vec(&(&case.key, &verdict))?);
            memory.write_to(&self.course.scratch())?;
        }
        Ok(verdict)
    }

    /// The verdict on an item that is untouched, blocked, or unchanged since its last one.
    pub fn verdict_without_a_build(
        &mut self,
        item: &Item,
        subject: Subject,
        notify: &dyn Fn(Event),
    ) -> Result<Option<Verdict>> {
        let is_untouched = match subject {
            _ if item.id.track == Track::Bug => false,
            Subject::Learner => item.is_untouched()?,
            Subject::Submission(sources) => {
                sources[&item.folder].reads_the_same_as(&item.starter()?)
            }
            Subject::Solution | Subject::Source(_) => false,
        };
        let blocker =
            if matches!(subject, Subject::Learner) { self.blocker(item, notify)? } else { None };
        if is_untouched || blocker.is_some() {
            return Ok(Some(Verdict::not_run(&item.lesson()?.checks, is_untouched, blocker)));
        }
        let case = self.reader.case(item, subject)?;
        let stored =
            fs::read(self.course.scratch().join(self.memory_file(&case))).unwrap_or_default();
        let remembered = serde_json::from_slice::<(String, Verdict)>(&stored).ok();
        Ok(remembered.filter(|(key, _)| *key == case.key).map(|(_, verdict)| verdict))
    }

    /// How the learner stands with `item`. An untouched bug is known to fail without a build.
    pub fn status(&mut self, item: &Item, notify: &dyn Fn(Event)) -> Result<Status> {
        match (item.is_untouched()?, item.id.track) {
            (true, Track::Task) => Ok(Status::NotStarted),
            (true, Track::Bug) => Ok(Status::Failed),
            (false, _) => Ok(self.verdict(item, Subject::Learner, notify)?.status),
        }
    }

    /// Runs `checks` on `subject`, whatever is already known.
    pub fn run(
        &mut self,
        item: &Item,
        subject: Subject,
        checks: &[Check],
        notify: &dyn Fn(Event),
    ) -> Result<Verdict> {
        let case = self.reader.case(item, subject)?;
        Ok(self.try_case(&case, subject, checks, notify)?.0)
    }

    /// Builds the item's starter, and so every library that an answer to it needs.
    pub fn build_starter(&mut self, item: &Item, notify: &dyn Fn(Event)) -> Result<()> {
        match self.run(item, Subject::Source(&item.starter()?), &[], notify)?.errors {
            Some(errors) => bail!("the starter of {} does not compile:\n{errors}", item.folder),
            None => Ok(()),
        }
    }

    /// In a handout, the first item that does not pass among those that this one is built on.
    fn blocker(&mut self, item: &Item, notify: &dyn Fn(Event)) -> Result<Option<&'a Item>> {
        if !self.course.is_handout() {
            return Ok(None);
        }
        let crates = self.reader.case(item, Subject::Learner)?.crates;
        let quietly = |event: Event| {
            if !matches!(event, Event::Checked(_)) {
                notify(event);
            }
        };
        for other in self
            .course
            .items()
            .iter()
            .filter(|it| it.id != item.id && crates.contains_key(&it.folder))
        {
            if self.status(other, &quietly)? != Status::Passed {
                return Ok(Some(other));
            }
        }
        Ok(None)
    }

    /// A learner's latest verdict replaces the last; every submission's is kept.
    fn memory_file(&self, case: &Case) -> String {
        match self.sandbox {
            Some(sandbox) => format!("grades/{}/{}.json", sandbox.name(), case.key),
            None => format!("verdicts/{}.json", case.folder),
        }
    }

    /// Returns the verdict, and whether the same inputs are sure to give it again.
    fn try_case(
        &self,
        case: &Case,
        subject: Subject,
        checks: &[Check],
        notify: &dyn Fn(Event),
    ) -> Result<(Verdict, bool)> {
        if let Some(problem) = case.unreadable_source() {
            return Ok((Verdict::refused(checks, problem), true));
        }
        let stage = Stage::enter(self.course, self.stage.clone(), || notify(Event::Waiting))?;
        case.write_to(&stage.workspace(), self.course)?;
        let is_submission = matches!(subject, Subject::Submission(_));
        let compilation = Compilation { stage: &stage, case, sandbox: self.sandbox, is_submission };
        let (programs, warnings) = match compilation.build(notify)? {
            Build::Succeeded { programs, warnings } => (programs, warnings),
            Build::Failed { errors } => return Ok((Verdict::refused(checks, errors), true)),
        };

        let suite = Suite::open(programs, stage.workspace().join(&case.folder), self.sandbox)?;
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
