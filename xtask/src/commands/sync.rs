//! `cargo xtask sync`

use anyhow::Result;
use course::Course;

use crate::style::say;
use crate::{Outcome, generated};

/// For authors: write the workspace's member lists and the twins' manifests from the folders
#[derive(clap::Args)]
pub struct Sync {}

impl Sync {
    pub fn run(self, course: &Course) -> Result<Outcome> {
        course.ensure_whole()?;
        let stale = generated::stale_files(course)?;
        stale.write_to(course.root())?;
        stale.files().for_each(|(path, _)| say!("Wrote {path}"));
        Ok(Outcome::Success)
    }
}
