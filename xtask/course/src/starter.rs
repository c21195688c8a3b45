//! `.starter.toml`: an item's pristine `src/`, kept where it needs no git.

use std::collections::BTreeMap;
use std::fs;

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use crate::{Item, Tree, read_toml};

const FILE: &str = ".starter.toml";

#[derive(Deserialize, Serialize)]
struct Record {
    src: BTreeMap<String, String>,
}

impl Item {
    /// The `src/` that the learner started from.
    pub fn starter(&self) -> Result<Tree> {
        let record: Record = read_toml(&self.path(FILE))
            .with_context(|| format!("a new item needs `cargo xtask record {}`", self.id))?;
        let mut starter = Tree::default();
        record.src.into_iter().for_each(|(path, text)| starter.insert(path, text));
        Ok(starter)
    }

    /// Whether `src/` is still the starter.
    pub fn is_untouched(&self) -> Result<bool> {
        Ok(self.source()?.reads_the_same_as(&self.starter()?))
    }

    /// Makes the present `src/` the starter.
    pub fn record_starter(&self) -> Result<()> {
        let source = self.source()?;
        let text =
            |path: &str| source.text(path).with_context(|| format!("src/{path} is not text"));
        let src = source.files().map(|(path, _)| Ok((path.to_owned(), text(path)?)));
        let record = toml::to_string(&Record { src: src.collect::<Result<_>>()? })?;
        let header = format!("# Written by `cargo xtask record {}`.", self.id);
        Ok(fs::write(self.path(FILE), format!("{header}\n\n{record}"))?)
    }
}
