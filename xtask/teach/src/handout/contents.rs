//! What goes into a handout.
//!
//! The assigned items, the tools, and the libraries of whatever they are built on. Where that would
//! be the solution of another assigned item, the learner's own crate takes its name and its place.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Context, Result};
use course::{Course, Item, Manifest, Reach, Tree, reachable};
use toml_edit::{Array, DocumentMut, TableLike, value};

const TOOLS: [&str; 2] = ["xtask", "xtask/teach"];
const LOOSE_FILES: [&str; 12] = [
    ".cargo/",
    ".devcontainer/",
    ".vscode/",
    ".gitattributes",
    ".gitignore",
    "Cargo.lock",
    "LICENSE-",
    "rust-analyzer.toml",
    "rustfmt.toml",
    "docs/learning.md",
    "docs/model.md",
    "docs/primer.md",
];

/// For each assigned item's solution and its twin: the folder and the package that stand in.
type StandIns = BTreeMap<String, (String, String)>;

pub fn files(course: &Course, items: &[&Item], vendor: bool) -> Result<Tree> {
    let stand_ins = stand_ins(items)?;
    let is_assigned = |folder: &str| items.iter().any(|item| item.folder == folder);
    let mut crates = BTreeSet::new();
    for start in items.iter().map(|item| item.folder.as_str()).chain(TOOLS) {
        crates.extend(reachable(start, |folder| {
            let reach = if is_assigned(folder) { Reach::Tests } else { Reach::Library };
            let mut needed = course.direct_dependencies(folder, reach)?;
            needed.extend(folder.strip_suffix("/modelled").map(str::to_owned));
            Ok(needed
                .into_iter()
                .map(|it| stand_ins.get(&it).map_or(it, |own| own.0.clone()))
                .collect())
        })?);
    }

    let mut files = course.pristine_files()?;
    let root_manifest = workspace_manifest(&files, &crates, &stand_ins)?;
    let all_crates: Vec<_> = course.manifest().members().collect();
    files.retain(|path| {
        let owner = all_crates
            .iter()
            .filter(|it| path.starts_with(&format!("{it}/")))
            .max_by_key(|it| it.len());
        match owner {
            Some(&owner) if is_assigned(owner) => true,
            Some(&owner) => {
                crates.contains(owner)
                    && !["tests/", "benches/", "examples/", "attempts.toml"]
                        .iter()
                        .any(|it| path.starts_with(&format!("{owner}/{it}")))
            }
            None => LOOSE_FILES.iter().any(|start| path.starts_with(start)),
        }
    });
    for folder in crates.iter().filter(|folder| !is_assigned(folder)) {
        let path = format!("{folder}/Cargo.toml");
        files.insert(&path, library_manifest(parse(&files, &path)?, &stand_ins));
    }
    files.insert("Cargo.toml", root_manifest);
    files.insert("README.md", readme(items)?);
    files.insert(
        ".github/workflows/grade.yml",
        include_str!("../../templates/student-workflow.yml"),
    );
    files.insert(".gitlab-ci.yml", include_str!("../../templates/student-gitlab.yml"));
    if vendor {
        // Cargo checks these files byte for byte, so git must not touch their line ends.
        files.insert(
            ".gitattributes",
            files.text(".gitattributes").unwrap_or_default() + "/vendor/** -text\n",
        );
    }
    Ok(files)
}

fn stand_ins(items: &[&Item]) -> Result<StandIns> {
    let mut stand_ins = StandIns::new();
    for item in items {
        let package = Manifest::read(&item.path(""))?.package()?.to_owned();
        let twin = (format!("{}/modelled", item.folder), format!("{package}-modelled"));
        stand_ins.insert(format!("{}/modelled", item.solution_folder()), twin);
        stand_ins.insert(item.solution_folder(), (item.folder.clone(), package));
    }
    Ok(stand_ins)
}

fn parse(files: &Tree, path: &str) -> Result<DocumentMut> {
    Ok(files.text(path).with_context(|| format!("{path} is missing"))?.parse()?)
}

/// Points each dependency on an assigned item's solution at the learner's crate.
fn redirect(dependencies: &mut dyn TableLike, stand_ins: &StandIns) {
    for (_, entry) in dependencies.iter_mut() {
        let path = entry.get("path").and_then(|path| path.as_str()).unwrap_or_default().to_owned();
        let from_root = path.trim_start_matches("../");
        if let Some((folder, package)) = stand_ins.get(from_root) {
            entry["path"] = value(path.replace(from_root, folder));
            entry["package"] = value(package);
        }
    }
}

fn workspace_manifest(
    files: &Tree,
    crates: &BTreeSet<String>,
    stand_ins: &StandIns,
) -> Result<String> {
    let mut manifest = parse(files, "Cargo.toml")?;
    let workspace = &mut manifest["workspace"];
    let members = workspace["members"].as_array_mut().context("the workspace lists no members")?;
    members.retain(|member| member.as_str().is_some_and(|folder| crates.contains(folder)));
    workspace["default-members"] = value(Array::from_iter(["xtask"]));
    let dependencies =
        workspace["dependencies"].as_table_mut().context("the workspace has no dependencies")?;
    redirect(dependencies, stand_ins);
    dependencies.retain(|_, entry| {
        entry.get("path").and_then(|it| it.as_str()).is_none_or(|it| crates.contains(it))
    });
    Ok(manifest.to_string())
}

/// The crate without its tests, which may hold answers.
fn library_manifest(mut manifest: DocumentMut, stand_ins: &StandIns) -> String {
    manifest
        .retain(|section, _| !matches!(section, "test" | "bench" | "example" | "dev-dependencies"));
    if let Some(dependencies) =
        manifest.get_mut("dependencies").and_then(|it| it.as_table_like_mut())
    {
        redirect(dependencies, stand_ins);
    }
    manifest.to_string()
}

fn readme(items: &[&Item]) -> Result<String> {
    let mut text = include_str!("../../templates/handout-readme.md").to_owned();
    for item in items {
        let lesson = item.lesson()?;
        text += &format!(
            "| {} | [{}]({}/README.md) | {} |\n",
            item.id, lesson.title, item.folder, lesson.minutes
        );
    }
    Ok(text)
}
