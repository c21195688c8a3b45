//! Cargo's `--message-format json`, as far as it is needed.

use std::path::{Path, PathBuf};

use serde::Deserialize;

/// One line of it.
#[derive(Deserialize)]
pub(crate) struct Message {
    manifest_path: Option<PathBuf>,
    target: Option<Target>,
    pub executable: Option<PathBuf>,
    pub message: Option<Diagnostic>,
}

#[derive(Deserialize)]
struct Target {
    kind: Vec<String>,
}

#[derive(Deserialize)]
pub(crate) struct Diagnostic {
    pub level: String,
    pub rendered: String,
    spans: Vec<serde::de::IgnoredAny>,
}

impl Message {
    /// Whether it is about the crate in `folder`.
    pub fn is_from(&self, folder: &str) -> bool {
        self.manifest_path.as_deref().and_then(Path::parent).is_some_and(|it| it.ends_with(folder))
    }

    /// Whether it is about a target of this kind, such as `lib` or `test`.
    pub fn is_about(&self, kind: &str) -> bool {
        self.target.as_ref().is_some_and(|target| target.kind == [kind])
    }
}

impl Diagnostic {
    /// One that is not only counts the others, or comes from the linker or the disk.
    pub fn is_about_source(&self) -> bool {
        !self.spans.is_empty()
    }
}
