//! `cargo xtask handout`: a repository for students, without the answers.

mod contents;
mod update;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use course::{Course, cargo, output_of};
use toml_edit::DocumentMut;

use crate::Items;

/// Write a repository for students, or update one
#[derive(clap::Args)]
pub struct Handout {
    /// An empty folder, or an earlier handout
    out: PathBuf,
    #[command(flatten)]
    items: Items,
    /// Include every library's source, so that it works with no network
    #[arg(long)]
    vendor: bool,
}

impl Handout {
    pub fn run(self, course: &Course) -> Result<()> {
        course.ensure_whole()?;
        let items = self.items.of(course)?;
        let vendor = self.vendor || self.out.join("vendor").exists();
        update::install(contents::files(course, &items, vendor)?, &self.out)?;

        // Cargo drops what is not needed from the lock file now, so that a student's first build
        // does not.
        run_cargo(&self.out, "metadata", &["--format-version", "1"])?;
        forget_absent_packages(&self.out)?;
        if vendor {
            let settings = run_cargo(&self.out, "vendor", &["--locked", "vendor"])?;
            let path = self.out.join(".cargo/config.toml");
            fs::write(&path, fs::read_to_string(&path)? + "\n" + &settings)?;
        }
        println!("Wrote {} items to {}.", items.len(), self.out.display());
        Ok(())
    }
}

fn run_cargo(folder: &Path, subcommand: &str, arguments: &[&str]) -> Result<String> {
    output_of(cargo(folder, subcommand).args(arguments))
        .with_context(|| format!("cargo {subcommand} failed"))
}

/// Cargo would warn, at every run, of a profile for a package that is not there.
fn forget_absent_packages(folder: &Path) -> Result<()> {
    let (path, lock) = (folder.join("Cargo.toml"), fs::read_to_string(folder.join("Cargo.lock"))?);
    let mut manifest: DocumentMut = fs::read_to_string(&path)?.parse()?;
    if let Some(packages) = manifest["profile"]["dev"]["package"].as_table_mut() {
        packages.retain(|name, _| lock.contains(&format!("name = \"{name}\"")));
    }
    Ok(fs::write(path, manifest.to_string())?)
}
