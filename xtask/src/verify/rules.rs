//! The repository's rules.

use anyhow::{Result, ensure};
use course::{CheckKind, Course, Item, Lesson, Reach, Track, Tree};

use crate::generated;

/// Names that mean a crate shares state between threads.
const SHARING: [&str; 6] = ["atomic::", "Mutex", "RwLock", "OnceLock", "ArcSwap", "mpsc"];

pub fn manifests_are_in_step(course: &Course) -> Result<()> {
    let stale = generated::stale_files(course)?;
    let paths: Vec<_> = stale.files().map(|(path, _)| path).collect();
    ensure!(paths.is_empty(), "run `cargo xtask sync` to update {}", paths.join(", "));
    Ok(())
}

pub fn check_item(course: &Course, item: &Item, must_be_pristine: bool) -> Result<()> {
    let lesson = item.lesson()?;
    has_all_its_parts(item, &lesson)?;
    scores_fairly(item, &lesson)?;
    ensure!(
        item.is_untouched()? || !must_be_pristine,
        "src/ is not the recorded starter: restore it, or run `cargo xtask record {}`",
        item.id
    );
    ensure!(
        !course
            .crates_reached(&item.folder, Reach::Tests)?
            .iter()
            .any(|it| it.trim_end_matches("/modelled") == item.solution_folder()),
        "the learner's crate depends on its own solution"
    );
    if lesson.twin().is_some() {
        nothing_escapes_the_model(course, item)?;
    }
    Ok(())
}

fn has_all_its_parts(item: &Item, lesson: &Lesson) -> Result<()> {
    for path in [item.path("README.md"), item.solution_path("README.md")] {
        ensure!(path.exists(), "{} is missing", path.display());
    }
    ensure!(lesson.hints.iter().all(|hint| !hint.trim().is_empty()), "a hint is empty");
    let attempts = item.attempts()?;
    ensure!(attempts.wrong.len() >= 2, "attempts.toml needs at least two wrong attempts");
    if item.id.track == Track::Task && lesson.has_models() {
        ensure!(
            !attempts.right.is_empty(),
            "attempts.toml needs a right attempt that synchronises differently"
        );
        for model in lesson.checks.iter().filter(|check| check.kind == CheckKind::Model) {
            let is_proof = |attempt: &course::Attempt| {
                attempt.only && attempt.caught_by.as_ref() == Some(&model.name)
            };
            ensure!(
                attempts.wrong.iter().any(is_proof),
                "no wrong attempt is caught by {} only",
                model.name
            );
        }
    }
    Ok(())
}

fn scores_fairly(item: &Item, lesson: &Lesson) -> Result<()> {
    ensure!(lesson.checks.iter().any(|check| check.points > 0), "no check earns points");
    for check in &lesson.checks {
        ensure!(!check.gate || check.points == 0, "the gate {} must not earn points", check.name);
        ensure!(
            check.gate || check.points > 0 || item.id.track == Track::Task,
            "{} must be a gate or earn points, since a bug's checks never rest on luck",
            check.name
        );
    }
    Ok(())
}

/// A prerequisite with no twin is built for real inside the model, so it must share nothing.
fn nothing_escapes_the_model(course: &Course, item: &Item) -> Result<()> {
    let reached = course.crates_reached(&format!("{}/modelled", item.folder), Reach::Library)?;
    for folder in
        reached.iter().filter(|it| it.starts_with("solutions/") && !it.ends_with("/modelled"))
    {
        let source = Tree::read(&course.root().join(folder).join("src"))?;
        let text: String = source.files().filter_map(|(path, _)| source.text(path)).collect();
        let mut code = text.lines().filter(|line| !line.trim_start().starts_with("//"));
        ensure!(
            !code.any(|line| SHARING.iter().any(|name| line.contains(name))),
            "the model cannot see into {folder}: add a [twin] table to its lesson.toml"
        );
    }
    Ok(())
}
