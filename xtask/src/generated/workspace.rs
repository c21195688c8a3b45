//! The lists in the root `Cargo.toml`. A glob would let a learner's spare copy of a folder break
//! the whole workspace.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use anyhow::{Context, Result};
use course::{Course, Twin};
use toml_edit::{Array, DocumentMut, InlineTable, Item, value};

use super::Packages;

const OWN_CRATES: &str = "\n# The workspace's own crates. `cargo xtask sync` writes these too.\n";

pub fn manifest(
    course: &Course,
    packages: &Packages,
    twins: &BTreeMap<String, Twin>,
) -> Result<String> {
    let mut document: DocumentMut =
        fs::read_to_string(course.root().join("Cargo.toml"))?.parse()?;
    let workspace = &mut document["workspace"];

    let twin_folders = twins.keys().map(|owner| format!("{owner}/modelled"));
    let members: BTreeSet<_> = packages.keys().cloned().chain(twin_folders).collect();
    workspace["members"] = list(members.iter());
    workspace["default-members"] = list(members.iter().filter(|folder| should_pass(folder)));

    let version =
        workspace["package"]["version"].as_str().context("no workspace version")?.to_owned();
    let dependencies =
        workspace["dependencies"].as_table_mut().context("no workspace dependencies")?;
    dependencies.retain(|_, entry| entry.get("path").is_none());
    for (index, (folder, name)) in
        packages.iter().filter(|(folder, _)| is_shared(folder)).enumerate()
    {
        let mut entry = InlineTable::from_iter([("path", folder)]);
        if folder.starts_with("solutions/") {
            // A version lets it be packaged; its default features are for its own program.
            entry.insert("version", version.as_str().into());
            entry.insert("default-features", false.into());
        }
        dependencies.insert(name, value(entry));
        if let Some(mut key) = dependencies.key_mut(name).filter(|_| index == 0) {
            key.leaf_decor_mut().set_prefix(OWN_CRATES);
        }
    }
    Ok(document.to_string())
}

/// Whether a bare `cargo test` at the root includes it.
fn should_pass(folder: &str) -> bool {
    let is_in = |parent| folder.starts_with(parent);
    (is_in("harness/") || is_in("solutions/") || is_in("xtask")) && !folder.ends_with("/modelled")
}

/// Whether other crates may depend on it by name.
fn is_shared(folder: &str) -> bool {
    folder
        .rsplit_once('/')
        .is_some_and(|(parent, _)| matches!(parent, "harness" | "solutions" | "xtask"))
}

fn list<'a>(folders: impl Iterator<Item = &'a String>) -> Item {
    let mut array = Array::from_iter(folders);
    array.iter_mut().for_each(|entry| entry.decor_mut().set_prefix("\n    "));
    array.set_trailing_comma(true);
    array.set_trailing("\n");
    value(array)
}
