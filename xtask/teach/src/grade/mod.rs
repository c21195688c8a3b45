//! `cargo xtask grade`

mod cohort;
mod formats;
mod sandbox;
mod score;
mod submission;
mod workers;

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::{env, fs};

use anyhow::{Context, Result, bail, ensure};
use course::{Course, Item, Judge, Subject};

use crate::Items;
use cohort::Cohort;
use formats::Format;
use score::{Gradebook, Graded, Sheet};
use submission::Submission;
use workers::Workers;

/// Score this checkout, or submissions
#[derive(clap::Args)]
pub struct Grade {
    /// Submissions, of which only each item's src/ is used [default: this checkout]
    #[arg(value_name = "DIR")]
    folders: Vec<PathBuf>,
    #[command(flatten)]
    items: Items,
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
    /// Write the result here instead of printing it
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Exit with status 1 if a score is below this many points
    #[arg(long, value_name = "POINTS")]
    min_score: Option<u32>,
    /// Grade only the I-th of N equal shares of the DIRs, counting from 1
    #[arg(long, value_name = "I/N", value_parser = parse_shard, requires = "folders")]
    shard: Option<(usize, usize)>,
    /// Combine the shards' JSON results instead of grading
    #[arg(long, value_name = "FILE", num_args = 1.., conflicts_with_all = ["folders", "items"])]
    merge: Vec<PathBuf>,
    /// Only build what all submissions share, as for a container image
    #[arg(long, conflicts_with_all = ["folders", "merge"])]
    prepare: bool,
    /// Run submissions unconfined. For throw-away containers only
    #[arg(long)]
    no_sandbox: bool,
    /// With no sandbox, run the checks as this user and group id
    #[arg(long, value_name = "ID", requires = "no_sandbox")]
    run_as: Option<u32>,
}

impl Grade {
    pub fn run(self, course: &Course) -> Result<ExitCode> {
        let items = self.items.of(course)?;
        let is_cohort = self.folders.len() > 1 || self.shard.is_some() || !self.merge.is_empty();
        self.format.check_usable(is_cohort)?;
        let publish =
            |book: &Gradebook| self.publish(&self.format.render(course, book, is_cohort)?);

        let book = if !self.merge.is_empty() {
            Gradebook::merge(&self.merge)?
        } else if self.folders.is_empty() && !self.prepare {
            grade_checkout(course, &items)?
        } else {
            let sandbox = sandbox::choose(course, self.no_sandbox, self.run_as)?;
            let workers = Workers::new(course, &*sandbox)?;
            if self.prepare {
                return workers.prepare(&items, 1).map(|()| ExitCode::SUCCESS);
            }
            // Gradescope takes whatever is in the file when its time runs out.
            let interim =
                (self.format == Format::Gradescope && self.out.is_some()).then_some(&publish as _);
            let submissions =
                self.submissions(course, &cohort::with_foundations(course, &items)?)?;
            Cohort::new(course, &items, &submissions).grade(&workers, interim)?
        };
        if let ([Graded { error: Some(error), .. }], false) = (&book.submissions[..], is_cohort) {
            bail!("{error}");
        }
        publish(&book)?;
        if self.folders.is_empty() && self.merge.is_empty() {
            formats::github::announce(course, &book.submissions[0])?;
        }

        let ungraded = book.submissions.iter().filter(|it| it.error.is_some()).count();
        ensure!(
            ungraded == 0,
            "{ungraded} of the submissions could not be graded; the results say why"
        );
        let lowest = book.submissions.iter().filter_map(|it| Some(it.sheet.as_ref()?.score)).min();
        Ok(ExitCode::from(u8::from(lowest.is_some() && lowest < self.min_score)))
    }

    /// Sorted by name, so that every shard divides them alike.
    fn submissions(&self, course: &Course, items: &[&Item]) -> Result<Vec<Submission>> {
        let (share, shares) = self.shard.unwrap_or((1, 1));
        let named =
            submission::name_all(&self.folders)?.into_iter().skip(share - 1).step_by(shares);
        Ok(named.map(|(name, folder)| Submission::read(name, &folder, course, items)).collect())
    }

    fn publish(&self, text: &str) -> Result<()> {
        match &self.out {
            Some(path) => {
                replace_file(path, text).with_context(|| format!("cannot write {}", path.display()))
            }
            None if env::var_os("GITHUB_ACTIONS").is_some() && self.format == Format::Text => {
                Ok(io::stdout().write_all(formats::github::inert(text)?.as_bytes())?)
            }
            None => Ok(io::stdout().write_all(text.as_bytes())?),
        }
    }
}

/// A learner's own code, on their own machine, needs no sandbox.
fn grade_checkout(course: &Course, items: &[&Item]) -> Result<Gradebook> {
    let (judge, bar) = (&mut Judge::new(course), workers::progress_bar(items.len(), "Grading"));
    let verdicts = items
        .iter()
        .map(|&item| Ok((item, judge.verdict(item, Subject::Learner, &|_| bar.tick())?)));
    let sheet = Sheet::new(bar.wrap_iter(verdicts).collect::<Result<Vec<_>>>()?)?;
    Ok(Gradebook::new(vec![Graded::new("this checkout", Ok(sheet))]))
}

/// Never leaves half a file, whenever the grader is stopped.
fn replace_file(path: &Path, text: &str) -> io::Result<()> {
    // A rename would put a file in the place of a link, a pipe or a device.
    if path.symlink_metadata().is_ok_and(|it| !it.is_file()) {
        return fs::write(path, text);
    }
    let draft = path.with_added_extension("partial");
    fs::write(&draft, text)?;
    fs::rename(draft, path)
}

fn parse_shard(text: &str) -> Result<(usize, usize), &'static str> {
    let numbers = text.split_once('/').and_then(|(i, n)| Some((i.parse().ok()?, n.parse().ok()?)));
    numbers
        .filter(|&(share, shares)| (1..=shares).contains(&share))
        .ok_or("expected a share such as 2/4")
}
