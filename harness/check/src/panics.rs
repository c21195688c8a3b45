//! Turns a panic into a sentence for the learner.

use std::panic::PanicHookInfo;

/// A check's own assertion speaks for itself; any other panic also says where it happened.
pub fn describe_panic(info: &PanicHookInfo) -> String {
    let message = info.payload_as_str().unwrap_or("(no message)");
    let Some(location) = info.location() else {
        return message.to_owned();
    };
    let file = tidy_path(location.file());
    let place = format!("{file}:{}", location.line());
    if message.starts_with("not yet implemented") {
        format!("Reached a todo!() at {place}.")
    } else if file.contains("/tests/") || file.starts_with("harness/") {
        message.to_owned()
    } else {
        format!("Panicked at {place}:\n{message}")
    }
}

/// Whether this panic only passes on another thread's, which says more.
pub(crate) fn is_echo(info: &PanicHookInfo) -> bool {
    info.payload_as_str().is_some_and(|message| {
        message == "a scoped thread panicked"
            || message.ends_with("Any { .. }")
            || message.contains("PoisonError")
    })
}

/// Resolves `..` in a path from the compiler, so `modelled/../src/lib.rs` reads `src/lib.rs`.
pub fn tidy_path(path: &str) -> String {
    let mut parts = Vec::new();
    for part in path.split(['/', '\\']) {
        if part != ".." || parts.pop().is_none() {
            parts.push(part);
        }
    }
    parts.join("/")
}
