//! Gets verdicts on all cores. Each is stored as it comes, so a run that is stopped resumes where
//! it was.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, mpsc};
use std::thread;

use anyhow::Result;
use course::{Course, Item, Judge, Sandbox, Stage, Subject, Tree, Verdict};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use walkdir::WalkDir;

/// A judge for each core, each with a stage of its own.
pub struct Workers<'a> {
    course: &'a Course,
    sandbox: &'a dyn Sandbox,
    folder: PathBuf,
    _only_grader: File,
}

pub struct Job<'a> {
    pub submission: usize,
    pub item: &'a Item,
    /// By the folder of the crate whose `src/` each replaces.
    pub sources: BTreeMap<String, Tree>,
}

impl<'a> Workers<'a> {
    pub fn new(course: &'a Course, sandbox: &'a dyn Sandbox) -> Result<Self> {
        let folder = course.scratch().join("grading");
        let lock = Stage::lock(&folder, || eprintln!("Waiting for another grader to finish…"))?;
        Ok(Self { course, sandbox, folder, _only_grader: lock })
    }

    /// Gives each job's verdict to `done`, in any order. An `Err` there is the grader's own fault.
    pub fn work_through(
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
            judge.build_starter(item, &|_| bar.tick())?;
        }
        (1..workers).try_for_each(|worker| duplicate(&self.stage(0), &self.stage(worker)))
    }

    fn stage(&self, worker: usize) -> PathBuf {
        self.folder.join(worker.to_string())
    }

    fn judge(&self, worker: usize) -> Judge<'a> {
        Judge::sandboxed(self.course, self.stage(worker), self.sandbox)
    }
}

/// Makes `to` a copy of `from`, modification times included, so that cargo finds its libraries fresh.
fn duplicate(from: &Path, to: &Path) -> Result<()> {
    if to.exists() {
        fs::remove_dir_all(to)?;
    }
    for entry in WalkDir::new(from) {
        let entry = entry?;
        let copy = to.join(entry.path().strip_prefix(from)?);
        // Libraries are large, and are replaced, never rewritten in place.
        let is_library =
            entry.path().extension().is_some_and(|it| it == "rlib" || it == "rmeta" || it == "so");
        if entry.file_type().is_dir() {
            fs::create_dir(&copy)?;
            fs::set_permissions(copy, entry.path().metadata()?.permissions())?;
        } else if is_library {
            fs::hard_link(entry.path(), copy)?;
        } else {
            fs::copy(entry.path(), &copy)?;
            File::options().write(true).open(copy)?.set_modified(entry.metadata()?.modified()?)?;
        }
    }
    Ok(())
}

pub fn progress_bar(length: usize, title: &'static str) -> ProgressBar {
    let style = ProgressStyle::with_template("{spinner} {msg} {wide_bar} {pos}/{len}")
        .expect("the template is valid");
    ProgressBar::new(length as u64)
        .with_style(style)
        .with_message(title)
        .with_finish(ProgressFinish::AndClear)
}
