//! The manifests that follow from the folders. `sync` writes them and `verify` holds them to it.

mod twin;
mod workspace;

use std::collections::BTreeMap;
use std::fs;

use anyhow::{Result, bail};
use course::{Course, Item, Manifest, Tree};

/// Where the workspace's crates are. Any other folder is somebody's own, such as submissions.
const HOMES: [&str; 6] = ["benchmarks", "bugs", "exercises", "harness", "solutions", "xtask"];

/// The workspace's crates, less the items' twins: package names by folder.
type Packages = BTreeMap<String, String>;

/// The generated files that are not as they should be, as they should be.
pub fn stale_files(course: &Course) -> Result<Tree> {
    let packages = find_packages(course)?;
    let mut twins = BTreeMap::new();
    for item in packages.keys().filter_map(|folder| Item::in_folder(course.root(), folder)) {
        if let Some(twin) = item.lesson()?.twin() {
            let owners = [item.solution_folder(), item.folder];
            twins.extend(
                owners
                    .into_iter()
                    .filter(|it| packages.contains_key(it))
                    .map(|it| (it, twin.clone())),
            );
        }
    }

    let mut files =
        vec![("Cargo.toml".to_owned(), workspace::manifest(course, &packages, &twins)?)];
    for folder in twins.keys() {
        files.push((
            format!("{folder}/modelled/Cargo.toml"),
            twin::manifest(course, folder, &packages, &twins)?,
        ));
    }
    let mut stale = Tree::default();
    for (path, text) in files {
        let present = fs::read_to_string(course.root().join(&path)).unwrap_or_default();
        if !present.lines().eq(text.lines()) {
            stale.insert(path, text);
        }
    }
    Ok(stale)
}

fn find_packages(course: &Course) -> Result<Packages> {
    // A name with a space or a dot is a learner's spare copy, or no folder at all.
    let is_wanted = |name: &str| name == "Cargo.toml" || !name.contains([' ', '.']);
    let mut manifests = Tree::default();
    for parent in HOMES {
        manifests.graft(parent, &Tree::read_where(&course.root().join(parent), is_wanted)?);
    }
    let mut packages = Packages::new();
    for folder in manifests.files().filter_map(|(path, _)| path.strip_suffix("/Cargo.toml")) {
        if folder.starts_with("harness/") || !folder.ends_with("/modelled") {
            let manifest = Manifest::read(&course.root().join(folder))?;
            let name = manifest.package()?;
            // With both as members, cargo could no longer even start xtask.
            if let Some((other, _)) = packages.iter().find(|(_, taken)| *taken == name) {
                bail!("{other} and {folder} both call their package `{name}`; rename the copy's");
            }
            packages.insert(folder.to_owned(), name.to_owned());
        }
    }
    Ok(packages)
}
