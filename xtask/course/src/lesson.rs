//! `lesson.toml`: what the tools need to know about an item.

use std::fmt;
use std::time::Duration;

use serde::{Deserialize, Serialize};

/// An item's `lesson.toml`.
#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Lesson {
    /// A few words. A bug's title names its symptom.
    pub title: String,
    /// Where it stands in the course.
    pub level: Level,
    /// Roughly how long it takes a learner.
    pub minutes: u32,
    /// The numbers of the tasks whose ideas it builds on.
    #[serde(default)]
    pub prerequisites: Vec<u32>,
    /// A nudge, the approach, and nearly the code.
    pub hints: [String; 3],
    /// In the order in which their failures teach best.
    pub checks: Vec<Check>,
    twin: Option<Twin>,
}

impl Lesson {
    /// How to build the item for the model, if it has models or says that others' need it.
    pub fn twin(&self) -> Option<Twin> {
        self.twin.clone().or_else(|| self.has_models().then(Twin::default))
    }

    /// Whether any check is a model.
    pub fn has_models(&self) -> bool {
        self.checks.iter().any(|check| check.kind == CheckKind::Model)
    }
}

/// A section of the course.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
#[allow(missing_docs, reason = "the names say it")]
pub enum Level {
    Easy,
    Medium,
    Hard,
    Bonus,
    Stretch,
    Capstone,
}

/// The part of an item that is built for the model.
#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Twin {
    /// The file at the root of the twin.
    pub root: String,
    /// Dependencies that only the rest of the crate uses.
    pub without: Vec<String>,
}

impl Default for Twin {
    fn default() -> Self {
        Self { root: "src/lib.rs".to_owned(), without: Vec::new() }
    }
}

/// One `#[check]` function.
#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Check {
    /// The function's name.
    pub name: String,
    /// How it tests.
    #[serde(default)]
    pub kind: CheckKind,
    /// What passing earns. A check on real threads earns none, since racy code passes it by luck.
    #[serde(default)]
    pub points: u32,
    /// A gate earns nothing, and failing it scores the item zero.
    #[serde(default)]
    pub gate: bool,
    seconds: Option<u64>,
}

impl Check {
    /// The processor time that it may use: at least ten times what a reference needs.
    pub fn time_limit(&self) -> Duration {
        let default = if self.kind == CheckKind::Model { 30 } else { 10 };
        Duration::from_secs(self.seconds.unwrap_or(default))
    }
}

/// How a check tests.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum CheckKind {
    /// By example.
    #[default]
    Test,
    /// On generated inputs.
    Property,
    /// Under every schedule.
    Model,
}

impl fmt::Display for CheckKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{self:?}").to_lowercase())
    }
}
