//! A list with one key to a line, plain or gzipped.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::read::MultiGzDecoder;

use crate::{LinesError, Problem};

/// How every gzip file begins (RFC 1952). No UTF-8 text does.
const GZIP_MAGIC: [u8; 2] = [0x1F, 0x8B];

/// How much to read before giving up. A megabyte of gzip can unpack to a gigabyte.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Limits {
    /// The longest line, without its end. By default 64 KiB.
    pub line_bytes: usize,
    /// The most text in all, after unpacking. By default 1 GiB.
    pub total_bytes: u64,
    /// The most lines, blank ones included. By default 50 million.
    pub lines: u64,
}

impl Limits {
    /// For a trusted file, however long. The limit on each line remains.
    pub fn any_length() -> Self {
        Self { total_bytes: u64::MAX, lines: u64::MAX, ..Self::default() }
    }
}

impl Default for Limits {
    fn default() -> Self {
        Self { line_bytes: 1 << 16, total_bytes: 1 << 30, lines: 50_000_000 }
    }
}

/// A line that is not blank.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Line<'a> {
    /// The list's name.
    pub file: &'a str,
    /// Counted from 1, blank lines included, as an editor shows it.
    pub number: u64,
    /// Without the white space around it.
    pub text: &'a str,
}

impl Line<'_> {
    /// An error that names this line's file and place. It does not quote the text.
    pub fn malformed(self, reason: impl ToString) -> LinesError {
        let problem = Problem::Malformed(reason.to_string());
        LinesError { file: self.file.to_owned(), line: Some(self.number), problem }
    }
}

/// Reads a list in constant memory. CRLF, a byte-order mark (UTF-8 or UTF-16), blank lines, spaces
/// around a key and a missing final newline make no difference.
pub struct Lines<'a> {
    file: String,
    text: BufReader<Box<dyn Read + 'a>>,
    is_gzip: bool,
    limits: Limits,
    bytes_read: u64,
    /// The number of the line that is being read, or was last returned.
    number: u64,
    buffer: Vec<u8>,
}

impl<'a> Lines<'a> {
    /// Reads the file at `path`.
    pub fn open(path: &Path, limits: Limits) -> Result<Self, LinesError> {
        let file = path.display().to_string();
        let source = File::open(path).map_err(|error| unopened(&file, error))?;
        Self::new(&file, source, limits)
    }

    /// Reads `source`, which errors call `file`.
    pub fn new(file: &str, mut source: impl Read + 'a, limits: Limits) -> Result<Self, LinesError> {
        let mut head = Vec::new();
        source.by_ref().take(2).read_to_end(&mut head).map_err(|error| unopened(file, error))?;
        let is_gzip = head == GZIP_MAGIC;
        let source = io::Cursor::new(head).chain(source);
        let bytes: Box<dyn Read> =
            if is_gzip { Box::new(MultiGzDecoder::new(source)) } else { Box::new(source) };
        let text = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(bytes);
        Ok(Self {
            file: file.to_owned(),
            text: BufReader::with_capacity(1 << 16, Box::new(text)),
            is_gzip,
            limits,
            bytes_read: 0,
            number: 0,
            buffer: Vec::new(),
        })
    }

    /// The next line that is not blank. Read on until `None`: only then has a gzip file's checksum
    /// been compared.
    pub fn next_line(&mut self) -> Result<Option<Line<'_>>, LinesError> {
        loop {
            self.read_line().map_err(|problem| self.error(problem))?;
            if self.buffer.is_empty() {
                return Ok(None);
            }
            if !self.buffer.trim_ascii().is_empty() {
                let text =
                    as_text(self.buffer.trim_ascii()).map_err(|problem| self.error(problem))?;
                return Ok(Some(Line { file: &self.file, number: self.number, text }));
            }
        }
    }

    /// Leaves the next line in the buffer, or nothing at the end of the text.
    fn read_line(&mut self) -> Result<(), Problem> {
        let Limits { line_bytes, total_bytes, lines } = self.limits;
        // A run of empty lines goes in one step, since gzip can pack a billion into a megabyte.
        let empty_lines = self.text.buffer().iter().take_while(|&&byte| byte == b'\n').count();
        self.text.consume(empty_lines);
        self.number += empty_lines as u64 + 1;

        self.buffer.clear();
        let mut line = self.text.by_ref().take((line_bytes as u64).saturating_add(2));
        let unreadable = if self.is_gzip { Problem::Gzip } else { Problem::Io };
        let length = line.read_until(b'\n', &mut self.buffer).map_err(unreadable)?;
        self.bytes_read += (empty_lines + length) as u64;

        let content = self.buffer.strip_suffix(b"\n").unwrap_or(&self.buffer);
        if content.strip_suffix(b"\r").unwrap_or(content).len() > line_bytes {
            Err(Problem::LineTooLong(line_bytes))
        } else if self.bytes_read > total_bytes {
            Err(Problem::TooLarge(total_bytes))
        } else if self.number - u64::from(length == 0) > lines {
            Err(Problem::TooManyLines(lines))
        } else {
            Ok(())
        }
    }

    fn error(&self, problem: Problem) -> LinesError {
        LinesError { file: self.file.clone(), line: Some(self.number), problem }
    }
}

fn as_text(line: &[u8]) -> Result<&str, Problem> {
    match str::from_utf8(line) {
        Ok(text) if text.contains('\0') => Err(Problem::NotText),
        Ok(text) if text.contains('\r') => Err(Problem::CarriageReturn),
        Ok(text) => Ok(text),
        Err(_) => Err(Problem::NotText),
    }
}

fn unopened(file: &str, error: io::Error) -> LinesError {
    LinesError { file: file.to_owned(), line: None, problem: Problem::Io(error) }
}
