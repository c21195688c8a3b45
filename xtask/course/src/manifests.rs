//! What the `Cargo.toml` files say. Reading them takes a millisecond; `cargo metadata` does not.

use std::collections::BTreeSet;
use std::path::Path;

use anyhow::{Context, Result};
use toml::{Table, Value};

use crate::{Course, read_toml};

/// A `Cargo.toml`.
#[derive(Debug, Clone)]
pub struct Manifest(Table);

/// Which dependencies count.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Reach {
    /// Those of the library.
    Library,
    /// Those of its tests too.
    Tests,
}

impl Manifest {
    /// Reads the one in `folder`.
    pub fn read(folder: &Path) -> Result<Self> {
        read_toml(&folder.join("Cargo.toml")).map(Self)
    }

    /// The package's name.
    pub fn package(&self) -> Result<&str> {
        self.get(&["package", "name"])
            .and_then(Value::as_str)
            .context("a manifest names no package")
    }

    /// A workspace's member folders.
    pub fn members(&self) -> impl Iterator<Item = &str> {
        let members = self.get(&["workspace", "members"]).and_then(Value::as_array);
        members.into_iter().flatten().filter_map(Value::as_str)
    }

    /// Names and entries of a package's dependencies, on every platform.
    pub fn dependencies(&self, reach: Reach) -> impl Iterator<Item = (&String, &Value)> {
        let sections = match reach {
            Reach::Library => &["dependencies"][..],
            Reach::Tests => &["dependencies", "dev-dependencies"],
        };
        let platforms =
            self.get(&["target"]).and_then(Value::as_table).into_iter().flat_map(Table::values);
        let scopes = platforms.filter_map(Value::as_table).chain([&self.0]);
        scopes
            .flat_map(move |scope| sections.iter().filter_map(|&it| scope.get(it)?.as_table()))
            .flatten()
    }

    /// The folder of one of a workspace's own crates, by the name under which others depend on it.
    pub fn folder_of(&self, dependency: &str) -> Option<&str> {
        self.get(&["workspace", "dependencies", dependency, "path"])?.as_str()
    }

    /// A workspace's manifest with `member` as its only member; cargo adds what that depends on.
    pub(crate) fn narrowed_to(&self, member: &str) -> String {
        let mut narrowed = self.0.clone();
        if let Some(Value::Table(workspace)) = narrowed.get_mut("workspace") {
            workspace.insert("members".to_owned(), vec![member].into());
            workspace.remove("default-members");
        }
        narrowed.to_string()
    }

    fn get(&self, keys: &[&str]) -> Option<&Value> {
        let (first, rest) = keys.split_first()?;
        rest.iter().try_fold(self.0.get(*first)?, |value, key| value.get(key))
    }
}

impl Course {
    /// The folders of the workspace's crates that the crate in `folder` names as dependencies.
    pub fn direct_dependencies(&self, folder: &str, reach: Reach) -> Result<Vec<String>> {
        let manifest = Manifest::read(&self.root().join(folder))?;
        let folders = manifest.dependencies(reach).filter_map(|(name, entry)| {
            match entry.get("path").and_then(Value::as_str) {
                Some(path) => Some(check::tidy_path(&format!("{folder}/{path}"))),
                None => {
                    entry.get("workspace").and(self.manifest().folder_of(name)).map(str::to_owned)
                }
            }
        });
        Ok(folders.collect())
    }

    /// `folder` and everything that it leads to.
    pub fn crates_reached(&self, folder: &str, reach: Reach) -> Result<BTreeSet<String>> {
        reachable(folder, |folder| self.direct_dependencies(folder, reach))
    }
}

/// `start`, its neighbours, their neighbours, and so on.
pub fn reachable(
    start: &str,
    mut neighbours: impl FnMut(&str) -> Result<Vec<String>>,
) -> Result<BTreeSet<String>> {
    let (mut reached, mut pending) = (BTreeSet::new(), vec![start.to_owned()]);
    while let Some(folder) = pending.pop() {
        if !reached.contains(&folder) {
            pending.extend(neighbours(&folder)?);
            reached.insert(folder);
        }
    }
    Ok(reached)
}
