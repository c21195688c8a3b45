//! Colours and printing. `anstream` takes the colours out for a pipe or `NO_COLOR`.

use anstyle::{AnsiColor, Style};

pub const GOOD: Style = AnsiColor::Green.on_default().bold();
pub const BAD: Style = AnsiColor::Red.on_default().bold();
pub const COMMAND: Style = AnsiColor::Cyan.on_default();
pub const STRONG: Style = Style::new().bold();
pub const FAINT: Style = Style::new().dimmed();

/// Prints a line of the result. A closed pipe is no reason to panic.
macro_rules! say {
    ($($format:tt)*) => {{
        use std::io::Write as _;
        let _ = writeln!(anstream::stdout(), $($format)*);
    }};
}

/// Prints a line that is no part of the result.
macro_rules! say_aside {
    ($($format:tt)*) => {{
        use std::io::Write as _;
        let _ = writeln!(anstream::stderr(), $($format)*);
    }};
}

pub(crate) use {say, say_aside};

/// How many columns a line may take: the terminal's, within what is easy to read.
pub fn page_width() -> usize {
    crossterm::terminal::size().map_or(usize::MAX, |(columns, _)| columns.into()).clamp(20, 100)
}

pub fn indent(text: &str) -> String {
    let lines = text.lines().map(|line| format!("  {line}").trim_end().to_owned());
    lines.collect::<Vec<_>>().join("\n")
}

/// Such as `cargo xtask hint 7`, coloured.
pub fn command(arguments: &str) -> String {
    format!("{COMMAND}cargo xtask {arguments}{COMMAND:#}")
}
