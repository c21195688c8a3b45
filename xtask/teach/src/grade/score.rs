//! From verdicts to points. These types are also the shape of `--format json`.

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use course::{Check, CheckKind, CheckResult, Item, Status, Verdict, printable};
use serde::{Deserialize, Serialize};

const VERSION: u32 = 1;

/// A cohort's results.
#[derive(Deserialize, Serialize)]
pub struct Gradebook {
    version: u32,
    pub submissions: Vec<Graded>,
}

/// One submission: a sheet or, if it could not be graded, the reason. Never a zero in its place.
#[derive(Deserialize, Serialize)]
pub struct Graded {
    pub name: String,
    #[serde(flatten)]
    pub sheet: Option<Sheet>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<String>,
}

#[derive(Deserialize, Serialize)]
pub struct Sheet {
    pub score: u32,
    pub max_score: u32,
    pub items: Vec<Scored>,
}

#[derive(Deserialize, Serialize)]
pub struct Scored {
    pub id: String,
    pub status: Status,
    pub score: u32,
    pub max_score: u32,
    pub checks: Vec<CheckResult>,
}

impl Gradebook {
    pub fn new(submissions: Vec<Graded>) -> Self {
        Self { version: VERSION, submissions }
    }

    pub fn merge(files: &[PathBuf]) -> Result<Self> {
        let mut submissions = Vec::new();
        for file in files {
            let read = || anyhow::Ok(serde_json::from_slice::<Self>(&fs::read(file)?)?);
            let shard = read()
                .with_context(|| format!("{} is not a cohort's JSON result", file.display()))?;
            ensure!(shard.version == VERSION, "{} is from a newer release", file.display());
            submissions.extend(shard.submissions);
        }
        submissions.sort_by(|a, b| a.name.cmp(&b.name));
        let merged = Self::new(submissions);
        for [one, next] in merged.submissions.array_windows() {
            ensure!(one.name != next.name, "{} is in more than one shard", one.name);
        }
        let same_items =
            |sheet: &Sheet| sheet.items.iter().map(|it| it.id.as_str()).eq(merged.item_ids());
        ensure!(
            merged.sheets().all(|(_, sheet)| same_items(sheet)),
            "the shards were graded on different items"
        );
        Ok(merged)
    }

    /// The submissions that were graded, by name.
    pub fn sheets(&self) -> impl Iterator<Item = (&str, &Sheet)> {
        self.submissions.iter().filter_map(|it| Some((it.name.as_str(), it.sheet.as_ref()?)))
    }

    pub fn item_ids(&self) -> impl Iterator<Item = &str> {
        self.sheets().take(1).flat_map(|(_, sheet)| &sheet.items).map(|item| item.id.as_str())
    }
}

impl Graded {
    pub fn new(name: &str, result: Result<Sheet>) -> Self {
        let error = result.as_ref().err().map(|error| printable(&format!("{error:#}")));
        Self { name: name.to_owned(), sheet: result.ok(), error }
    }
}

impl Sheet {
    pub fn new(verdicts: Vec<(&Item, Verdict)>) -> Result<Self> {
        let mut items = Vec::new();
        for (item, verdict) in verdicts {
            let checks = item.lesson()?.checks;
            let (score, max_score) =
                (score(&checks, &verdict), checks.iter().map(|it| it.points).sum());
            items.push(Scored {
                id: item.id.to_string(),
                status: verdict.status,
                score,
                max_score,
                checks: verdict.checks,
            });
        }
        let (score, max_score) =
            (items.iter().map(|it| it.score).sum(), items.iter().map(|it| it.max_score).sum());
        Ok(Self { score, max_score, items })
    }
}

impl Scored {
    pub fn first_failure(&self) -> Option<&CheckResult> {
        self.checks.iter().find(|check| check.status == Status::Failed)
    }
}

/// The points of the checks that passed; none if a gate failed; at most half if the code is racy,
/// as a model or a check on real threads shows.
pub fn score(checks: &[Check], verdict: &Verdict) -> u32 {
    let failed = || {
        checks
            .iter()
            .zip(&verdict.checks)
            .filter(|(_, it)| it.status != Status::Passed)
            .map(|it| it.0)
    };
    let total: u32 = checks.iter().map(|check| check.points).sum();
    let earned = total - failed().map(|check| check.points).sum::<u32>();
    if failed().any(|check| check.gate) {
        0
    } else if failed().any(|check| check.kind == CheckKind::Model || check.points == 0) {
        earned.min(total / 2)
    } else {
        earned
    }
}
