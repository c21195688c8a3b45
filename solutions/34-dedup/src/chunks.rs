//! Cuts a stream at line ends, without copying each line.

use std::io::{ErrorKind, Read};

use memchr::{memchr_iter, memrchr};

use crate::DedupError;

/// The longest line, without its newline: 64 MiB.
pub const MAX_LINE_BYTES: usize = 1 << 26;

/// Enough to share between threads, and little enough to stay in the processor's cache.
pub(crate) const READ_BYTES: usize = 1 << 20;

/// A stream, as runs of whole lines.
#[derive(Debug)]
pub struct Chunks<R> {
    input: R,
    buffer: Vec<u8>,
    /// `buffer[start..end]` is the beginning of a line whose end has not arrived.
    start: usize,
    end: usize,
    lines_before: u64,
    has_ended: bool,
}

impl<R: Read> Chunks<R> {
    /// Reads nothing yet.
    pub fn new(input: R) -> Self {
        Self { input, buffer: Vec::new(), start: 0, end: 0, lines_before: 0, has_ended: false }
    }

    /// Waits for at least one more line, and returns all that have arrived, without their newlines.
    /// The last line of the stream need not have one.
    pub fn next_lines(&mut self) -> Result<Option<Vec<&[u8]>>, DedupError> {
        self.buffer.copy_within(self.start..self.end, 0);
        (self.start, self.end) = (0, self.end - self.start);
        while self.start == 0 && !self.has_ended {
            self.read()?;
        }

        let mut from = 0;
        let lines: Vec<_> = memchr_iter(b'\n', &self.buffer[..self.start])
            .map(|newline| &self.buffer[std::mem::replace(&mut from, newline + 1)..newline])
            .collect();
        self.lines_before += lines.len() as u64;
        Ok((!lines.is_empty()).then_some(lines))
    }

    /// Reads once, and moves `start` past the last newline that came.
    fn read(&mut self) -> Result<(), DedupError> {
        if self.end > MAX_LINE_BYTES {
            return Err(DedupError::LineTooLong(self.lines_before + 1));
        }
        let limit = (self.end + READ_BYTES).min(MAX_LINE_BYTES + 1);
        self.buffer.resize(self.buffer.len().max(limit), 0);
        let room = &mut self.buffer[self.end..limit];
        let mut length = match self.input.read(room) {
            Err(error) if error.kind() == ErrorKind::Interrupted => return Ok(()),
            result => result.map_err(DedupError::Read)?,
        };
        self.has_ended = length == 0;
        if self.has_ended && self.end > 0 {
            (room[0], length) = (b'\n', 1);
        }
        if let Some(newline) = memrchr(b'\n', &room[..length]) {
            self.start = self.end + newline + 1;
        }
        self.end += length;
        Ok(())
    }
}
