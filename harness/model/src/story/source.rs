//! The learner's own lines.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::{env, fs};

use crate::engine::{Site, Step};

/// The source files behind a schedule. One that cannot be read is left out of the story.
pub(super) struct Sources {
    files: BTreeMap<&'static str, File>,
}

struct File {
    /// The shortest ending of its path that no other file in the story shares.
    label: String,
    text: String,
    lines_used: BTreeSet<usize>,
}

impl Sources {
    pub fn read(steps: &[Step]) -> Self {
        let mut files = BTreeMap::new();
        for site in steps.iter().filter_map(visible_site) {
            let file = files.entry(site.file()).or_insert_with(|| File {
                label: check::tidy_path(site.file()),
                text: read_from_workspace(site.file()).unwrap_or_default(),
                lines_used: BTreeSet::new(),
            });
            file.lines_used.insert(site.line() as usize);
        }
        let paths: Vec<_> = files.values().map(|file| file.label.clone()).collect();
        for file in files.values_mut() {
            file.label = shortest_unique_ending(&file.label, &paths).to_owned();
        }
        Self { files }
    }

    /// Such as `lib.rs:31`.
    pub fn place(&self, step: &Step) -> String {
        visible_site(step)
            .map(|site| format!("{}:{}", self.files[site.file()].label, site.line()))
            .unwrap_or_default()
    }

    /// The source up to the method that the step called.
    pub fn text_before(&self, step: &Step) -> Option<String> {
        let site = visible_site(step)?;
        let lines: Vec<_> =
            self.files[site.file()].text.lines().take(site.line() as usize).collect();
        let (last, earlier) = lines.split_last()?;
        let start: String = last.chars().take(site.column() as usize - 1).collect();
        Some(earlier.join("\n") + "\n" + &start)
    }

    /// Every line that the schedule mentions.
    pub fn listing(&self) -> String {
        let mut rows = Vec::new();
        for file in self.files.values() {
            for &number in &file.lines_used {
                if let Some(line) = file.text.lines().nth(number - 1) {
                    rows.push((format!("{}:{number}", file.label), line.trim()));
                }
            }
        }
        let width = rows.iter().map(|(place, _)| place.len()).max().unwrap_or(0);
        let rows: Vec<_> =
            rows.iter().map(|(place, line)| format!("{place:>width$} | {line}")).collect();
        rows.join("\n")
    }
}

/// A step's site, unless it is inside a library, where it would mean nothing to the learner.
fn visible_site(step: &Step) -> Option<Site> {
    step.site.filter(|site| {
        let path = check::tidy_path(site.file());
        let is_ours = path.starts_with("harness/") && !path.contains("tests/");
        !is_ours && !Path::new(site.file()).has_root()
    })
}

/// The compiler's paths start at the workspace, and a test runs in its own crate below that.
fn read_from_workspace(path: &str) -> Option<String> {
    let here = env::current_dir().ok()?;
    here.ancestors().find_map(|folder| fs::read_to_string(folder.join(path)).ok())
}

fn shortest_unique_ending<'a>(path: &'a str, all: &[String]) -> &'a str {
    let is_unique = |ending: &&str| all.iter().filter(|other| other.ends_with(ending)).count() == 1;
    let ending = path.rmatch_indices('/').map(|(slash, _)| &path[slash..]).find(is_unique);
    ending.map_or(path, |ending| &ending[1..])
}
