//! Runs a process within limits on time, memory and output.

use std::collections::VecDeque;
use std::io::{self, Read, Write};
use std::process::{Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result};

use crate::family::{Excess, Family, Limits, POLL};

pub(crate) const MAX_OUTPUT: usize = 32 << 20;
/// How much of each end of the output is kept.
const KEPT_OUTPUT: usize = 1_000;

pub(crate) struct Finished {
    pub ending: Result<ExitStatus, Excess>,
    /// Standard output and error, with the middle left out if long.
    pub output: String,
}

pub(crate) fn supervise(mut command: Command, input: &str, limits: Limits) -> Result<Finished> {
    let (reader, writer) = io::pipe()?;
    command.stdin(Stdio::piped()).stdout(writer.try_clone()?).stderr(writer);
    let (mut child, mut family) = Family::spawn(command).context("cannot start the checks")?;
    // A process that exits without reading its input is judged by what it failed to report.
    let _ = child.stdin.take().context("stdin is piped")?.write_all(input.as_bytes());

    let output = Arc::new(Mutex::new(Excerpt::default()));
    let (open, closed) = mpsc::channel::<()>();
    let sink = Arc::clone(&output);
    thread::spawn(move || (Excerpt::collect(reader, &sink), drop(open)));
    let excerpt = || output.lock().expect("nothing panics under this lock");

    let mut has_closed = false;
    let mut pause = Duration::from_micros(50);
    let ending = loop {
        let is_quiet = if has_closed {
            // It has closed its output, so it is about to exit.
            thread::sleep(pause);
            pause = POLL.min(pause * 2);
            pause == POLL
        } else {
            has_closed = closed.recv_timeout(POLL) != Err(RecvTimeoutError::Timeout);
            !has_closed
        };
        if excerpt().length > MAX_OUTPUT {
            break Err(Excess::Output);
        } else if let Some(status) = child.try_wait()? {
            break Ok(status);
        } else if is_quiet && let Some(excess) = family.poll(limits) {
            break Err(excess);
        }
    };
    if !(has_closed && ending.is_ok_and(|status| status.success())) {
        family.kill();
        let _ = (child.wait(), closed.recv_timeout(POLL));
    }
    Ok(Finished { ending, output: excerpt().text() })
}

/// The head and the tail of a stream.
#[derive(Default)]
struct Excerpt {
    head: Vec<u8>,
    tail: VecDeque<u8>,
    length: usize,
}

impl Excerpt {
    fn collect(mut reader: impl Read, excerpt: &Mutex<Self>) {
        let mut buffer = vec![0; 1 << 16];
        while let Ok(count @ 1..) = reader.read(&mut buffer) {
            excerpt.lock().expect("nothing panics under this lock").push(&buffer[..count]);
        }
    }

    fn push(&mut self, bytes: &[u8]) {
        let (start, rest) = bytes.split_at(bytes.len().min(KEPT_OUTPUT - self.head.len()));
        self.head.extend(start);
        self.tail.extend(&rest[rest.len().saturating_sub(KEPT_OUTPUT)..]);
        self.tail.drain(..self.tail.len().saturating_sub(KEPT_OUTPUT));
        self.length += bytes.len();
    }

    fn text(&self) -> String {
        let mut bytes = self.head.clone();
        if let left_out @ 1.. = self.length - self.head.len() - self.tail.len() {
            bytes.extend(format!("\n… {left_out} bytes left out …\n").bytes());
        }
        bytes.extend(&self.tail);
        String::from_utf8_lossy(&bytes).into_owned()
    }
}
