//! Grades many submissions on all cores. Every verdict is stored as it comes, so a run that is
//! stopped resumes where it was.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::num::NonZero;
use std::path::PathBuf;
use std::sync::{Mutex, mpsc};
use std::thread;

use anyhow::{Result, anyhow};
use course::{Course, Item, ItemId, Judge, Reach, Sandbox, Status, Subject, Tree, Verdict};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::score::{Gradebook, Graded, Sheet, score};
use super::stages;
use super::submission::{Answer, Submission};

/// Told of the results so far, each time that there is one more.
pub type Interim<'a> = Option<&'a dyn Fn(&Gradebook) -> Result<()>>;

/// By the submission's index and the item. An `Err` is the grader's own fault.
type Verdicts = BTreeMap<(usize, ItemId), Result<Verdict>>;

pub struct Grader<'a> {
    course: &'a Course,
    items: &'a [&'a Item],
    sandbox: &'a dyn Sandbox,
    folder: PathBuf,
    _only_grader: File,
}

struct Job<'a> {
    submission: usize,
    item: &'a Item,
    sources: BTreeMap<String, Tree>,
}

impl<'a> Grader<'a> {
    pub fn new(
        course: &'a Course,
        items: &'a [&'a Item],
        sandbox: &'a dyn Sandbox,
    ) -> Result<Self> {
        let folder = course.scratch().join("grading");
        fs::create_dir_all(&folder)?;
        let lock = File::create(folder.join("lock"))?;
        lock.lock()?;
        Ok(Self { course, items, sandbox, folder, _only_grader: lock })
    }

    pub fn grade(&self, submissions: &[Submission], interim: Interim) -> Result<Gradebook> {
        let (mut verdicts, mut jobs) = (Verdicts::new(), Vec::new());
        for &item in self.items {
            let checks = item.lesson()?.checks;
            for (index, submission) in submissions.iter().enumerate() {
                let verdict = match submission.answers.as_ref().map(|answers| &answers[&item.id]) {
                    Err(_) => continue,
                    Ok(Answer::Absent) => Verdict::not_run(&checks, true, None),
                    Ok(Answer::Refused(reason)) => Verdict::refused(&checks, reason.clone()),
                    Ok(Answer::Source(source)) => {
                        jobs.push(Job {
                            submission: index,
                            item,
                            sources: [(item.folder.clone(), source.clone())].into(),
                        });
                        Verdict::refused(
                            &checks,
                            "Grading was stopped before it came to this item.".to_owned(),
                        )
                    }
                };
                verdicts.insert((index, item.id), Ok(verdict));
            }
        }
        self.work_through(jobs, "Grading", &mut |job, verdict| {
            verdicts.insert((job.submission, job.item.id), verdict);
            interim.map_or(Ok(()), |tell| tell(&self.gradebook(submissions, &verdicts)))
        })?;
        self.retry_on_own_prerequisites(submissions, &mut verdicts)?;
        Ok(self.gradebook(submissions, &verdicts))
    }

    /// In a handout an item is built on the learner's earlier answers, and may use something that
    /// they added there. So before it is marked down, it is tried on those of them that pass.
    fn retry_on_own_prerequisites(
        &self,
        submissions: &[Submission],
        verdicts: &mut Verdicts,
    ) -> Result<()> {
        let mut foundations = Vec::new();
        for &item in self.items {
            let reached = self.course.crates_reached(&item.folder, Reach::Tests)?;
            let earlier: Vec<_> =
                self.items.iter().filter(|it| reached.contains(&it.solution_folder())).collect();
            foundations.push((item, earlier));
        }
        // An item has more foundations than any of them has, so they get their retry first.
        foundations.sort_by_key(|(_, earlier)| earlier.len());

        for (item, earlier) in foundations {
            let mut jobs = Vec::new();
            for (index, submission) in submissions.iter().enumerate() {
                let source_if = |item: &Item, status| match (
                    submission.answers.as_ref().ok()?.get(&item.id)?,
                    &verdicts[&(index, item.id)],
                ) {
                    (Answer::Source(source), Ok(verdict)) if verdict.status == status => {
                        Some(source.clone())
                    }
                    _ => None,
                };
                let own = earlier
                    .iter()
                    .filter_map(|it| Some((it.solution_folder(), source_if(it, Status::Passed)?)));
                let mut sources: BTreeMap<_, _> = own.collect();
                if let Some(source) =
                    source_if(item, Status::Failed).filter(|_| !sources.is_empty())
                {
                    sources.insert(item.folder.clone(), source);
                    jobs.push(Job { submission: index, item, sources });
                }
            }
            let checks = item.lesson()?.checks;
            self.work_through(
                jobs,
                "Retrying on the learners' own prerequisites",
                &mut |job, verdict| {
                    let key = (job.submission, item.id);
                    let merit = |verdict: &Result<Verdict>| {
                        verdict.as_ref().ok().map(|it| score(&checks, it))
                    };
                    if verdict.is_err() || merit(&verdict) > merit(&verdicts[&key]) {
                        verdicts.insert(key, verdict);
                    }
                    Ok(())
                },
            )?;
        }
        Ok(())
    }

    fn work_through(
        &self,
        jobs: Vec<Job>,
        title: &'static str,
        done: &mut dyn FnMut(&Job, Result<Verdict>) -> Result<()>,
    ) -> Result<()> {
        let (mut pending, mut judge) = (Vec::new(), self.judge(0));
        for job in jobs {
            match judge.verdict_without_a_build(
                job.item,
                Subject::Submission(&job.sources),
                &|_| (),
            )? {
                Some(verdict) => done(&job, Ok(verdict))?,
                None => pending.push(job),
            }
        }
        let workers = thread::available_parallelism().map_or(1, NonZero::get).min(pending.len());
        let mut items: Vec<_> = pending.iter().map(|job| job.item).collect();
        items.dedup_by_key(|item| item.id);
        self.prepare(&items, workers)?;

        let (bar, queue) = (progress_bar(pending.len(), title), Mutex::new(pending.iter()));
        let next_job = || queue.lock().expect("nothing panics under this lock").next();
        thread::scope(|scope| {
            let (sender, results) = mpsc::channel();
            for worker in 0..workers {
                let sender = sender.clone();
                scope.spawn(move || {
                    let mut judge = self.judge(worker);
                    let mut attempt = |job: &Job| {
                        judge.verdict(job.item, Subject::Submission(&job.sources), &|_| ())
                    };
                    std::iter::from_fn(next_job)
                        .try_for_each(|job| sender.send((job, attempt(job))).ok())
                });
            }
            drop(sender);
            bar.wrap_iter(results.into_iter()).try_for_each(|(job, verdict)| done(job, verdict))
        })
    }

    /// Builds the starters once, which builds all that they depend on, and shares that out.
    pub fn prepare(&self, items: &[&Item], workers: usize) -> Result<()> {
        let (mut judge, bar) =
            (self.judge(0), progress_bar(items.len(), "Building the shared libraries"));
        for item in bar.wrap_iter(items.iter()) {
            let verdict =
                judge.run(item, Subject::Source(&item.starter()?), &[], &|_| bar.tick())?;
            if let Some(errors) = verdict.errors {
                return Err(anyhow!("the starter of {} does not compile:\n{errors}", item.folder));
            }
        }
        (1..workers).try_for_each(|worker| stages::duplicate(&self.stage(0), &self.stage(worker)))
    }

    fn stage(&self, worker: usize) -> PathBuf {
        self.folder.join(worker.to_string())
    }

    fn judge(&self, worker: usize) -> Judge<'a> {
        Judge::sandboxed(self.course, self.stage(worker), self.sandbox)
    }

    fn gradebook(&self, submissions: &[Submission], verdicts: &Verdicts) -> Gradebook {
        let sheet = |index: usize, submission: &Submission| {
            submission.answers.as_ref().map_err(|error| anyhow!("{error:#}"))?;
            let verdicts = self.items.iter().map(|&item| match &verdicts[&(index, item.id)] {
                Ok(verdict) => Ok((item, verdict.clone())),
                Err(error) => Err(anyhow!("the grader failed on {}: {error:#}", item.folder)),
            });
            Sheet::new(verdicts.collect::<Result<_>>()?)
        };
        Gradebook::new(
            submissions
                .iter()
                .enumerate()
                .map(|(index, it)| Graded::new(&it.name, sheet(index, it)))
                .collect(),
        )
    }
}

pub fn progress_bar(length: usize, title: &'static str) -> ProgressBar {
    let style = ProgressStyle::with_template("{spinner} {msg} {wide_bar} {pos}/{len}")
        .expect("the template is valid");
    ProgressBar::new(length as u64)
        .with_style(style)
        .with_message(title)
        .with_finish(ProgressFinish::AndClear)
}
