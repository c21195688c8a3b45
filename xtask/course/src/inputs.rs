//! Whether a submission reached outside its own folder, by `#[path]` or `include!`. It could borrow
//! an answer that way, or have the compiler print one in an error.

use std::fs;

use anyhow::Result;

use crate::case::Case;
use crate::{Manifest, Stage};

const WITHHELD: &str = "It does not compile. Run `cargo xtask check` to see why.";

/// What to report in place of the build's own result, if anything.
pub(crate) fn objection(stage: &Stage, case: &Case, has_compiled: bool) -> Result<Option<String>> {
    for folder in &case.replaced {
        let artefacts =
            stage.artefacts_of(Manifest::read(&stage.workspace().join(folder))?.package()?);
        let mut libraries_listed = 0;
        // Rustc lists each file that it read as an empty rule in a `.d` file.
        for list in artefacts.iter().filter(|path| path.extension().is_some_and(|it| it == "d")) {
            let rules = fs::read_to_string(list)?;
            let mut inputs =
                rules.lines().filter_map(|line| line.strip_suffix(':')).map(check::tidy_path);
            if let Some(foreign) = inputs.find(|input| !input.starts_with(&format!("{folder}/"))) {
                return Ok(Some(format!(
                    "It includes {foreign}, which is not part of the submission."
                )));
            }
            libraries_listed += usize::from(rules.contains(".rmeta"));
        }

        // An early error stops rustc before it writes that list.
        let files = &case.crates[folder];
        let libraries = files.files().filter(|(path, _)| path.ends_with("Cargo.toml")).count();
        let mut sources =
            files.files().filter(|it| it.0.starts_with("src/")).filter_map(|it| files.text(it.0));
        let may_reach_out = sources.any(|text| text.contains("include") || text.contains("path"));
        if !has_compiled && libraries_listed < libraries && may_reach_out {
            return Ok(Some(WITHHELD.to_owned()));
        }
    }
    Ok(None)
}
