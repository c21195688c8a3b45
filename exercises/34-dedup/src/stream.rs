//! From input to output.

use std::io::{BufWriter, Read, Write};

use crate::{Chunks, DedupError, Seen};

/// Writes each line of `input` that `seen` admits, byte for byte and in order, with a newline after
/// it. Whenever it waits for input, all that is due has been written and flushed.
pub fn copy_new_lines(
    input: impl Read,
    output: impl Write,
    seen: &mut Seen,
) -> Result<(), DedupError> {
    todo!()
}
