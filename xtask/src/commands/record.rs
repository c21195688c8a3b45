//! `cargo xtask record`

use anyhow::Result;
use course::Course;

use crate::Outcome;
use crate::style::say;

/// For authors: make an item's present src/ its starter
#[derive(clap::Args)]
pub struct Record {
    /// Such as 7, b4 or 1-8
    #[arg(required = true)]
    items: Vec<String>,
}

impl Record {
    pub fn run(self, course: &Course) -> Result<Outcome> {
        course.ensure_whole()?;
        for item in course.select(&self.items)? {
            item.record_starter()?;
            say!("Recorded {}/src as the starter.", item.folder);
        }
        Ok(Outcome::Success)
    }
}
