//! `cargo xtask reset`

use std::path::Path;

use anyhow::Result;
use course::{Backups, Course};

use crate::Outcome;
use crate::style::{command, say};

/// Start an item again. Your work is saved first
#[derive(clap::Args)]
pub struct Reset {
    /// Such as 7, b4 or 1-8
    #[arg(required_unless_present = "all")]
    items: Vec<String>,
    /// Every item
    #[arg(long, conflicts_with = "items")]
    all: bool,
    /// Bring your saved work back; repeat it for older versions
    #[arg(long)]
    undo: bool,
}

impl Reset {
    pub fn run(self, course: &Course) -> Result<Outcome> {
        let items =
            if self.all { course.items().iter().collect() } else { course.select(&self.items)? };
        let shown =
            |path: &Path| path.strip_prefix(course.root()).unwrap_or(path).display().to_string();
        let mut any_moved = false;
        for item in items {
            let (backups, name) = (Backups::of(course, item), item.name());
            let backup = if self.undo { backups.undo()? } else { backups.reset()? };
            any_moved |= backup.is_some();
            match (self.undo, backup) {
                (true, Some(backup)) => say!("{name} is restored from {}.", shown(&backup)),
                (false, Some(backup)) => {
                    say!("{name} is reset. Your work is in {}.", shown(&backup))
                }
                (_, None) if self.all => {}
                (true, None) => say!("{name} has no saved work."),
                (false, None) => say!("{name} is back at its starter; there was no work to save."),
            }
        }
        if any_moved && !self.undo {
            let items = if self.all { "--all".to_owned() } else { self.items.join(" ") };
            say!("To bring it back: {}", command(&format!("reset {items} --undo")));
        } else if self.all && !any_moved {
            say!("There was no work to {}.", if self.undo { "restore" } else { "save" });
        }
        Ok(Outcome::of(any_moved || !self.undo))
    }
}
