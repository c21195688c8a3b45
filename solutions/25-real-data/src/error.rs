//! What can be wrong with a list.

use std::{fmt, io};

/// A problem, and where it is.
#[derive(Debug, thiserror::Error)]
pub struct LinesError {
    /// The list's name.
    pub file: String,
    /// The line, counted from 1, unless the file could not be opened at all.
    pub line: Option<u64>,
    /// What is wrong.
    pub problem: Problem,
}

impl fmt::Display for LinesError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line {
            Some(line) => write!(f, "{}, line {line}: {}", self.file, self.problem),
            None => write!(f, "{}: {}", self.file, self.problem),
        }
    }
}

/// Why a list cannot be read.
#[derive(Debug, thiserror::Error)]
pub enum Problem {
    /// The system could not read it.
    #[error(transparent)]
    Io(io::Error),
    /// It begins like gzip, and then is not.
    #[error("the gzip data is damaged or cut short ({0})")]
    Gzip(io::Error),
    /// A line is not UTF-8, or has a NUL in it.
    #[error("this is not UTF-8 text; save the file as UTF-8")]
    NotText,
    /// A line has a carriage return in the middle.
    #[error("lines end in a bare carriage return; save the file with LF or CRLF line ends")]
    CarriageReturn,
    /// A line is longer than [`Limits::line_bytes`](crate::Limits::line_bytes).
    #[error("the line is longer than the limit of {0} bytes")]
    LineTooLong(usize),
    /// The text is longer than [`Limits::total_bytes`](crate::Limits::total_bytes).
    #[error("the text is longer than the limit of {0} bytes")]
    TooLarge(u64),
    /// There are more lines than [`Limits::lines`](crate::Limits::lines).
    #[error("the text is longer than the limit of {0} lines")]
    TooManyLines(u64),
    /// The caller does not accept the line, for this reason.
    #[error("{0}")]
    Malformed(String),
}
