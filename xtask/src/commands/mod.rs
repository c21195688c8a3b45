//! One module for each command.

pub mod bench;
pub mod check;
pub mod doctor;
pub mod hint;
pub mod list;
pub mod record;
pub mod reset;
pub mod run;
pub mod show;
pub mod solution;
pub mod sync;
pub mod teach;
pub mod welcome;

use std::process::Command;

use anyhow::{Result, bail};
use course::{Course, Item, Judge, Status};

use crate::Outcome;
use crate::report::Progress;

pub const ITEM_HELP: &str =
    "Such as 7 or b4 [default: the item whose folder you are in, else the next unfinished one]";

/// The one item that `words` name; without any, the learner's current item.
pub fn one_item<'a>(course: &'a Course, words: &[String]) -> Result<&'a Item> {
    match course.select(words)?[..] {
        [item] => Ok(item),
        [] => match current_item(course, &mut Judge::new(course))? {
            Some(item) => Ok(item),
            None => bail!("every item passes, so name the one that you mean"),
        },
        _ => bail!("this command takes one item"),
    }
}

/// The item whose folder the learner is in, else the first that does not pass.
pub fn current_item<'a>(course: &'a Course, judge: &mut Judge) -> Result<Option<&'a Item>> {
    if let Some(item) = course.item_here() {
        return Ok(Some(item));
    }
    next_unfinished(course.items(), judge)
}

/// The first of `items` that does not pass as it now stands.
pub fn next_unfinished<'a>(
    items: impl IntoIterator<Item = &'a Item>,
    judge: &mut Judge,
) -> Result<Option<&'a Item>> {
    for item in items {
        if status(judge, item)? != Status::Passed {
            return Ok(Some(item));
        }
    }
    Ok(None)
}

/// The first unfinished item after `item`, starting again from the top if need be.
pub fn next_after<'a>(
    course: &'a Course,
    judge: &mut Judge,
    item: &Item,
) -> Result<Option<&'a Item>> {
    let later = course.items().iter().filter(|other| other.id > item.id);
    next_unfinished(later.chain(course.items().iter().filter(|other| other.id < item.id)), judge)
}

/// Checks the item if it has changed since its last verdict.
pub fn status(judge: &mut Judge, item: &Item) -> Result<Status> {
    let progress = Progress::default();
    judge.status(item, &|event| progress.show(event))
}

/// Lets `program` take this process's place, so that signals and its exit status pass through.
pub fn hand_over(program: &mut Command) -> Result<Outcome> {
    #[cfg(unix)]
    return Err(std::os::unix::process::CommandExt::exec(program).into());
    #[cfg(not(unix))]
    std::process::exit(program.status()?.code().unwrap_or(1));
}
