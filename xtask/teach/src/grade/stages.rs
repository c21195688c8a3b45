//! Gives each worker the first one's build.

use std::fs::{self, File};
use std::path::Path;

use anyhow::Result;
use walkdir::WalkDir;

/// Makes `to` a copy of `from`, modification times included, so that cargo finds its libraries fresh.
pub fn duplicate(from: &Path, to: &Path) -> Result<()> {
    if to.exists() {
        fs::remove_dir_all(to)?;
    }
    for entry in WalkDir::new(from) {
        let entry = entry?;
        let copy = to.join(entry.path().strip_prefix(from)?);
        // Libraries are large, and are replaced, never rewritten in place.
        let is_library =
            entry.path().extension().is_some_and(|it| it == "rlib" || it == "rmeta" || it == "so");
        if entry.file_type().is_dir() {
            fs::create_dir(&copy)?;
            fs::set_permissions(copy, entry.path().metadata()?.permissions())?;
        } else if is_library {
            fs::hard_link(entry.path(), copy)?;
        } else {
            fs::copy(entry.path(), &copy)?;
            File::options().write(true).open(copy)?.set_modified(entry.metadata()?.modified()?)?;
        }
    }
    Ok(())
}
