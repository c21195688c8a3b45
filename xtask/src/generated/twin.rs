//! A twin's manifest: the item's own source, with its dependencies swapped for modelled ones.

use std::collections::BTreeMap;

use anyhow::Result;
use course::{Course, Manifest, Reach, Twin};

use super::Packages;

pub fn manifest(
    course: &Course,
    folder: &str,
    packages: &Packages,
    twins: &BTreeMap<String, Twin>,
) -> Result<String> {
    let twin = &twins[folder];
    let to_root = "../".repeat(folder.split('/').count() + 1);
    let renamed = |package: &str, path: &str| {
        format!(r#"{{ package = "{package}", path = "{to_root}{path}" }}"#)
    };
    let modelled = |name: &str| {
        let stand_in = format!("harness/stand-ins/{name}");
        let earlier_twin = || twins.keys().find(|owner| packages[*owner] == name);
        match packages.get(&stand_in) {
            Some(package) => Some(renamed(package, &stand_in)),
            None => {
                Some(renamed(&format!("{name}-modelled"), &format!("{}/modelled", earlier_twin()?)))
            }
        }
    };

    let mut dependencies =
        BTreeMap::from(["core", "std"].map(|name| (name, modelled(name).unwrap_or_default())));
    let owner = Manifest::read(&course.root().join(folder))?;
    for (name, entry) in owner.dependencies(Reach::Library) {
        if entry.get("optional").is_none() && !twin.without.contains(name) {
            dependencies.insert(name, modelled(name).unwrap_or_else(|| entry.to_string()));
        }
    }
    let dependencies: String =
        dependencies.iter().map(|(name, entry)| format!("{name} = {entry}\n")).collect();

    Ok(format!(
        r#"# The same source, built for the model. Written by `cargo xtask sync`.

[package]
name = "{package}-modelled"
version.workspace = true
edition.workspace = true
publish = false

[lib]
path = "../{root}"
test = false
doctest = false
doc = false

[dependencies]
{dependencies}
# The real build reports the warnings.
[lints]
rust = {{ unsafe_code = "forbid", unexpected_cfgs = "allow", unused = "allow" }}
clippy = {{ all = "allow" }}
"#,
        package = packages[folder],
        root = twin.root,
    ))
}
