//! `cargo xtask show`

use anyhow::Result;
use course::Course;

use super::{ITEM_HELP, one_item};
use crate::style::{FAINT, command, page_width, say};
use crate::{Outcome, markdown};

/// Read an item's lesson
#[derive(clap::Args)]
pub struct Show {
    #[arg(help = ITEM_HELP)]
    item: Vec<String>,
}

impl Show {
    pub fn run(self, course: &Course) -> Result<Outcome> {
        let item = one_item(course, &self.item)?;
        let lesson = item.lesson()?;
        let tasks: Vec<_> = lesson.prerequisites.iter().map(ToString::to_string).collect();
        let earlier = match tasks.as_slice() {
            [] => String::new(),
            [only] => format!(", builds on task {only}"),
            [others @ .., last] => format!(", builds on tasks {} and {last}", others.join(", ")),
        };
        let about = format!("{}, about {} minutes{earlier}", item.name(), lesson.minutes);
        say!("{FAINT}{}{FAINT:#}\n", textwrap::fill(&about, page_width()));
        say!("{}\n", markdown::render_file(&item.path("README.md"))?);
        say!(
            "Next: edit {}/src/ with this running: {}",
            item.folder,
            command(&format!("watch {}", item.id))
        );
        Ok(Outcome::Success)
    }
}
