//! From input to output.

use std::io::{BufWriter, Read, Write};

use crate::{Chunks, DedupError, Seen};

/// A line's blocks are requested this many lines before they are needed.
const LOOK_AHEAD: usize = 12;
const WRITE_BYTES: usize = 1 << 17;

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
        let mut lines: Vec<_> =
            lines.into_iter().map(|line| (seen.fingerprint(line), line)).collect();
        // Full layers never change, so they can be asked about the whole chunk at once.
        let full = seen.layers().len() - 1;
        seen.layers()[..full].iter().for_each(|layer| layer.remove_known(&mut lines));
        for (index, &(fingerprint, line)) in lines.iter().enumerate() {
            if let Some(&(later, _)) = lines.get(index + LOOK_AHEAD) {
                seen.layers()[full].prefetch(later);
            }
            if seen.admit_past(full, fingerprint)? {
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
