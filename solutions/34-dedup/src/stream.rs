//! From input to output.

use std::io::{BufWriter, Read, Write};

use crate::seen::LINES_PER_JOB;
use crate::{Chunks, DedupError, Seen};

const WRITE_BYTES: usize = 1 << 20;
/// Bounds the working memory, however short the lines are.
const SHARED_JOBS: usize = 16;

/// Writes each line of `input` that `seen` admits, byte for byte and in order, with a newline after
/// it. Whenever it waits for input, all that is due has been written and flushed.
pub fn copy_new_lines(
    input: impl Read,
    output: impl Write,
    seen: &mut Seen,
) -> Result<(), DedupError> {
    let mut chunks = Chunks::new(input);
    let mut output = BufWriter::with_capacity(WRITE_BYTES, output);
    while let Some(lines) = chunks.next_lines()? {
        // One thread does best with few lines at a time, which stay in its cache.
        let jobs = if seen.newest().is_worth_threads(lines.len()) { SHARED_JOBS } else { 1 };
        for batch in lines.chunks(jobs * LINES_PER_JOB) {
            for (_, line) in seen.admit_all(batch)? {
                output
                    .write_all(line)
                    .and_then(|()| output.write_all(b"\n"))
                    .map_err(DedupError::Write)?;
            }
        }
        // The next read may wait for hours.
        output.flush().map_err(DedupError::Write)?;
    }
    Ok(())
}
