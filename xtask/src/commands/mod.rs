//! One module for each command.

pub mod bench;
pub mod check;
pub mod hint;
pub mod record;
pub mod run;
pub mod sync;

use anyhow::{Result, bail};
use course::{Course, Item, Judge, Status, Subject};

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

/// The first of `items` that is not known to pass as it now stands.
pub fn next_unfinished<'a>(
    items: impl IntoIterator<Item = &'a Item>,
    judge: &mut Judge,
) -> Result<Option<&'a Item>> {
    for item in items {
        if judge.known_verdict(item, Subject::Learner)?.is_none_or(|it| it.status != Status::Passed)
        {
            return Ok(Some(item));
        }
    }
    Ok(None)
}
