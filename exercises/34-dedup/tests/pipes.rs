//! Inputs and outputs that are as awkward as real ones.

use std::cell::RefCell;
use std::io::{self, Read, Write};

/// Hands over a few bytes at a time, and calls `before_read` with how many it has given so far.
pub struct Trickle<'a, F> {
    pub bytes: &'a [u8],
    pub given: usize,
    pub step: usize,
    pub before_read: F,
}

impl<F: FnMut(usize)> Read for Trickle<'_, F> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        (self.before_read)(self.given);
        let length = self.bytes[self.given..].take(self.step as u64).read(buffer)?;
        self.given += length;
        Ok(length)
    }
}

/// Shows only what has been flushed.
pub struct Screen<'a> {
    pub pending: Vec<u8>,
    pub shown: &'a RefCell<Vec<u8>>,
}

impl Write for Screen<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.pending.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.shown.borrow_mut().append(&mut self.pending);
        Ok(())
    }
}

/// Takes a page at a time, as a pipe may.
pub struct Narrow<'a>(pub &'a mut Vec<u8>);

impl Write for Narrow<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(&bytes[..bytes.len().min(4_096)])
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Fails every read.
pub struct Broken;

impl Read for Broken {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        Err(io::Error::other("the disk has gone"))
    }
}
