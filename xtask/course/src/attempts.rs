//! `attempts.toml`: small edits to a reference, which show that its checks are strong and fair.

use anyhow::{Context, Result, ensure};
use serde::Deserialize;

use crate::{Item, Tree, read_toml};

/// An item's `attempts.toml`.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Attempts {
    /// Answers that the checks must reject.
    #[serde(default)]
    pub wrong: Vec<Attempt>,
    /// Other right answers, which they must accept.
    #[serde(default)]
    pub right: Vec<Attempt>,
}

/// One answer that a learner might give.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Attempt {
    /// What it does differently.
    pub reason: String,
    /// For a wrong one, the check that must fail.
    pub caught_by: Option<String>,
    /// Whether every other check that scores must pass it.
    #[serde(default)]
    pub only: bool,
    /// Words that the failure's message must contain.
    #[serde(default)]
    pub says: String,
    edits: Vec<Edit>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct Edit {
    /// Within `src/`; `lib.rs` unless given.
    file: Option<String>,
    find: String,
    replace: String,
}

impl Item {
    /// Reads the solution's `attempts.toml`.
    pub fn attempts(&self) -> Result<Attempts> {
        read_toml(&self.solution_path("attempts.toml"))
    }
}

impl Attempt {
    /// The reference's source with the edits made, each of which must match in exactly one place.
    pub fn apply_to(&self, reference: &Tree) -> Result<Tree> {
        let mut source = reference.clone();
        for Edit { file, find, replace } in &self.edits {
            let file = file.as_deref().unwrap_or("lib.rs");
            let text = source.text(file).with_context(|| format!("there is no src/{file}"))?;
            let matches = text.matches(find).count();
            ensure!(matches == 1, "src/{file} has {matches} matches, not one, for:\n{find}");
            source.insert(file, text.replace(find, replace));
        }
        Ok(source)
    }
}
