//! The instructors' commands, as an instructor calls them.

mod grading;
mod handouts;
mod reports;

use std::io::Write;
use std::path::Path;

use course::Tree;
use fixture::{Checkout, item};

fn checkout() -> Checkout {
    Checkout::new(env!("CARGO_BIN_EXE_teach"), env!("CARGO_TARGET_TMPDIR"))
}

/// Whether submissions can be confined here. If not, says so where `verify` will see it.
fn has_sandbox() -> bool {
    let trial = ["--unshare-all", "--ro-bind", "/", "/", "true"];
    let works = std::process::Command::new("bwrap")
        .args(trial)
        .output()
        .is_ok_and(|it| it.status.success());
    if !works {
        let _ =
            writeln!(std::io::stderr(), "skipped: the sandbox, since bubblewrap does not run here");
    }
    works
}

/// The flag that grading needs on this machine, if any.
fn confinement() -> &'static str {
    if has_sandbox() { "" } else { "--no-sandbox" }
}

fn submit(folder: &Path, id: &str, source: &Tree) {
    source.write_to(&folder.join(&item(id).folder).join("src")).unwrap();
}

fn reference(id: &str) -> Tree {
    item(id).solution_source().unwrap()
}
