//! What became of an item's checks.

use serde::{Deserialize, Serialize};

use crate::{Check, CheckKind, Item};

/// A message is cut off here, in characters.
const MAX_MESSAGE: usize = 12_000;

/// Of an item or of one check.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Status {
    /// It ran to its end and found nothing wrong.
    Passed,
    /// Anything else, a compile error included.
    Failed,
    /// The task's `src/` is still the starter.
    NotStarted,
}

/// One check's result. This is its shape in `--json`.
#[derive(Debug, Clone, PartialEq, Eq, Deserialize, Serialize)]
pub struct CheckResult {
    /// The check's name.
    pub name: String,
    /// How it tests.
    pub kind: CheckKind,
    /// How it ended.
    pub status: Status,
    /// Plain text that says what went wrong; empty for a pass.
    pub message: String,
}

impl CheckResult {
    pub(crate) fn new(check: &Check, status: Status, message: String) -> Self {
        Self { name: check.name.clone(), kind: check.kind, status, message: printable(&message) }
    }
}

/// One item's result.
#[derive(Debug, Clone, PartialEq, Eq, Deserialize, Serialize)]
pub struct Verdict {
    /// Passed only if every check is.
    pub status: Status,
    /// In the lesson's order.
    pub checks: Vec<CheckResult>,
    /// Why the code does not compile, as rustc renders it, with colours.
    pub errors: Option<String>,
    /// The compiler's warnings about the item's own source, likewise.
    pub warnings: String,
    /// In a handout, the item that has to pass before this one can be checked.
    pub blocked_by: Option<String>,
    /// Tests in the binary that the lesson does not list, which were not run.
    pub unlisted: Vec<String>,
}

impl Verdict {
    pub(crate) fn of(checks: Vec<CheckResult>) -> Self {
        let all = |status| !checks.is_empty() && checks.iter().all(|check| check.status == status);
        let status = [Status::Passed, Status::NotStarted].into_iter().find(|&status| all(status));
        let status = status.unwrap_or(Status::Failed);
        Self {
            status,
            checks,
            errors: None,
            blocked_by: None,
            warnings: String::new(),
            unlisted: Vec::new(),
        }
    }

    /// For a task that is untouched, or an item that is built on one that does not pass yet.
    pub fn not_run(checks: &[Check], is_untouched: bool, blocker: Option<&Item>) -> Self {
        let status = if is_untouched { Status::NotStarted } else { Status::Failed };
        let message = blocker
            .map(|it| format!("Blocked by {}.", it.name().to_lowercase()))
            .unwrap_or_default();
        let checks = checks.iter().map(|check| CheckResult::new(check, status, message.clone()));
        Self { blocked_by: blocker.map(|it| it.id.to_string()), ..Self::of(checks.collect()) }
    }

    /// For code that cannot be built. The first check carries the errors, so that they appear once.
    pub fn refused(checks: &[Check], errors: String) -> Self {
        let mut plain = Some(anstream::adapter::strip_str(&errors).to_string());
        let mut message =
            || plain.take().unwrap_or_else(|| "Not run: the code does not compile.".to_owned());
        let checks = checks.iter().map(|check| CheckResult::new(check, Status::Failed, message()));
        Self { errors: Some(errors), ..Self::of(checks.collect()) }
    }

    /// The failure to show in full.
    pub fn first_failure(&self) -> Option<&CheckResult> {
        self.checks.iter().find(|check| check.status == Status::Failed)
    }
}

/// Text from a learner, made unable to steer a terminal, fill it, or break an XML file.
pub fn printable(text: &str) -> String {
    let is_unfit = |c: char| {
        c.is_control() && !matches!(c, '\n' | '\t') || matches!(c, '\u{fffe}' | '\u{ffff}')
    };
    let mut characters =
        text.chars().filter(|&c| c != '\r').map(|c| if is_unfit(c) { '\u{fffd}' } else { c });
    let kept: String = characters.by_ref().take(MAX_MESSAGE).collect();
    if characters.next().is_some() { kept + " …" } else { kept }
}
