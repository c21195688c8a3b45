//! Grades submissions: which code is tried on what, and which verdict counts.

use std::collections::BTreeMap;

use anyhow::{Result, anyhow, bail};
use course::{Course, Item, ItemId, Reach, Status, Tree, Verdict};

use super::score::{Gradebook, Graded, Sheet, score};
use super::submission::{Answer, Submission};
use super::workers::{Job, Workers};

/// Told of the results so far, each time that there is one more.
pub type Interim<'a> = Option<&'a dyn Fn(&Gradebook) -> Result<()>>;

const STOPPED: &str = "Grading was stopped before it came to this item.";

pub struct Cohort<'a> {
    course: &'a Course,
    items: &'a [&'a Item],
    submissions: &'a [Submission],
    /// By the submission's index and the item. An `Err` is the grader's own fault.
    verdicts: BTreeMap<(usize, ItemId), Result<Verdict>>,
}

/// `items` and their foundations, each after all of its own.
pub fn with_foundations<'a>(course: &'a Course, items: &[&'a Item]) -> Result<Vec<&'a Item>> {
    let mut needed = BTreeMap::new();
    for &item in items {
        needed.extend(foundations(course, item)?.into_iter().chain([item]).map(|it| (it.id, it)));
    }
    // An item has more foundations than any of them has.
    let mut ordered = BTreeMap::new();
    for item in needed.into_values() {
        ordered.insert((foundations(course, item)?.len(), item.id), item);
    }
    Ok(ordered.into_values().collect())
}

/// The items whose solutions `item` is built on, directly or not.
fn foundations<'a>(course: &'a Course, item: &Item) -> Result<Vec<&'a Item>> {
    let reached = course.crates_reached(&item.folder, Reach::Tests)?;
    Ok(course.items().iter().filter(|it| reached.contains(&it.solution_folder())).collect())
}

impl<'a> Cohort<'a> {
    /// The submissions must have been read [`with_foundations`].
    pub fn new(course: &'a Course, items: &'a [&'a Item], submissions: &'a [Submission]) -> Self {
        Self { course, items, submissions, verdicts: BTreeMap::new() }
    }

    pub fn grade(mut self, workers: &Workers, interim: Interim) -> Result<Gradebook> {
        let mut jobs = Vec::new();
        for &item in self.items {
            for index in 0..self.submissions.len() {
                jobs.extend(self.first_try(index, item)?);
            }
        }
        workers.work_through(jobs, "Grading", &mut |job, verdict| {
            self.verdicts.insert((job.submission, job.item.id), verdict);
            interim.map_or(Ok(()), |tell| tell(&self.gradebook()))
        })?;

        // In a handout an item is built on the learner's earlier answers, and may use something
        // that they added there. So before it is marked down, it is tried on those that pass.
        self.judge_ungraded_foundations(workers)?;
        for item in with_foundations(self.course, self.items)? {
            self.retry_on_own_foundations(workers, item)?;
        }
        Ok(self.gradebook())
    }

    /// Enters a verdict at once, and returns the job if a build has to give the real one.
    fn first_try(&mut self, index: usize, item: &'a Item) -> Result<Option<Job<'a>>> {
        let Ok(answers) = &self.submissions[index].answers else { return Ok(None) };
        let checks = item.lesson()?.checks;
        let (verdict, job) = match &answers[&item.id] {
            Answer::Absent => (Verdict::not_run(&checks, true, None), None),
            Answer::Refused(reason) => (Verdict::refused(&checks, reason.clone()), None),
            Answer::Source(source) => {
                let sources = [(item.folder.clone(), source.clone())].into();
                let job = Job { submission: index, item, sources };
                (Verdict::refused(&checks, STOPPED.to_owned()), Some(job))
            }
        };
        self.verdicts.insert((index, item.id), Ok(verdict));
        Ok(job)
    }

    /// Finds out which foundations of a failed item pass, where they are not among the graded.
    fn judge_ungraded_foundations(&mut self, workers: &Workers) -> Result<()> {
        let mut jobs = Vec::new();
        for &item in self.items {
            for earlier in foundations(self.course, item)? {
                for index in 0..self.submissions.len() {
                    if self.source_if(index, item, Status::Failed).is_some()
                        && !self.verdicts.contains_key(&(index, earlier.id))
                    {
                        jobs.extend(self.first_try(index, earlier)?);
                    }
                }
            }
        }
        jobs.sort_by_key(|job| job.item.id);
        workers.work_through(
            jobs,
            "Checking the learners' own prerequisites",
            &mut |job, verdict| {
                self.verdicts.insert((job.submission, job.item.id), verdict);
                Ok(())
            },
        )
    }

    fn retry_on_own_foundations(&mut self, workers: &Workers, item: &Item) -> Result<()> {
        let (earlier, checks) = (foundations(self.course, item)?, item.lesson()?.checks);
        let jobs = (0..self.submissions.len()).filter_map(|index| {
            let source = self.source_if(index, item, Status::Failed)?;
            let own = earlier.iter().filter_map(|it| {
                Some((it.solution_folder(), self.source_if(index, it, Status::Passed)?))
            });
            let sources: BTreeMap<_, _> = own.chain([(item.folder.clone(), source)]).collect();
            (sources.len() > 1).then_some(Job { submission: index, item, sources })
        });
        let merit = |verdict: &Result<Verdict>| verdict.as_ref().ok().map(|it| score(&checks, it));
        let title = "Retrying on the learners' own prerequisites";
        workers.work_through(jobs.collect(), title, &mut |job, verdict| {
            let key = (job.submission, item.id);
            if verdict.is_err() || merit(&verdict) > merit(&self.verdicts[&key]) {
                self.verdicts.insert(key, verdict);
            }
            Ok(())
        })
    }

    /// A submission's source for `item`, if its verdict so far has this status.
    fn source_if(&self, index: usize, item: &Item, status: Status) -> Option<Tree> {
        let verdict = self.verdicts.get(&(index, item.id))?.as_ref().ok()?;
        match self.submissions[index].answers.as_ref().ok()?.get(&item.id)? {
            Answer::Source(source) if verdict.status == status => Some(source.clone()),
            _ => None,
        }
    }

    fn gradebook(&self) -> Gradebook {
        let submissions = self.submissions.iter().enumerate();
        Gradebook::new(
            submissions.map(|(index, it)| Graded::new(&it.name, self.sheet(index))).collect(),
        )
    }

    fn sheet(&self, index: usize) -> Result<Sheet> {
        self.submissions[index].answers.as_ref().map_err(|error| anyhow!("{error:#}"))?;
        // A fault on a foundation counts too, since it may have cost a graded item its retry.
        for item in self.course.items() {
            if let Some(Err(error)) = self.verdicts.get(&(index, item.id)) {
                bail!("the grader failed on {}: {error:#}", item.folder);
            }
        }
        let verdicts = self.items.iter().flat_map(|item| &self.verdicts[&(index, item.id)]);
        Sheet::new(self.items.iter().copied().zip(verdicts.cloned()).collect())
    }
}
