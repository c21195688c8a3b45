//! Runs a process within limits on time, memory and output.
//!
//! The limits count work, not waiting for a turn, so a busy machine changes no verdict.

use std::collections::VecDeque;
use std::ffi::OsString;
use std::io::{self, Read, Write};
use std::process::{Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result};
use sysinfo::{
    Pid, Process, ProcessRefreshKind, ProcessStatus, ProcessesToUpdate, System, UpdateKind,
};

pub(crate) const MAX_MEMORY: u64 = 1 << 30;
pub(crate) const MAX_OUTPUT: usize = 32 << 20;
/// How much of each end of the output is kept.
const KEPT_OUTPUT: usize = 1_000;
const POLL: Duration = Duration::from_millis(100);
/// Children inherit it, so it finds them even after their parent has gone.
const FAMILY_VARIABLE: &str = "WORKSHOP_FAMILY";

/// The limit that a process ran into.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Excess {
    ProcessorTime,
    /// It used no processor time for half of its time limit.
    Idleness,
    /// It kept stirring, but had not ended after ten times its time limit.
    Duration,
    Memory,
    Output,
}

pub(crate) struct Finished {
    pub ending: Result<ExitStatus, Excess>,
    /// Standard output and error, with the middle left out if long.
    pub output: String,
}

pub(crate) fn supervise(
    mut command: Command,
    input: &str,
    time_limit: Duration,
) -> Result<Finished> {
    let tag = fastrand::u128(..).to_string();
    let (reader, writer) = io::pipe()?;
    command
        .env(FAMILY_VARIABLE, &tag)
        .stdin(Stdio::piped())
        .stdout(writer.try_clone()?)
        .stderr(writer);
    let mut child = command.spawn().context("cannot start the checks")?;
    drop(command);
    // A process that exits without reading its input is judged by what it failed to report.
    let _ = child.stdin.take().context("stdin is piped")?.write_all(input.as_bytes());

    let output = Arc::new(Mutex::new(Excerpt::default()));
    let (open, closed) = mpsc::channel::<()>();
    let sink = Arc::clone(&output);
    thread::spawn(move || (Excerpt::collect(reader, &sink), drop(open)));
    let excerpt = || output.lock().expect("nothing panics under this lock");

    let mut family = Family::new(Pid::from_u32(child.id()), &tag)?;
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
        } else if is_quiet && let Some(excess) = family.poll(time_limit) {
            break Err(excess);
        }
    };
    if !(has_closed && ending.is_ok_and(|status| status.success())) {
        family.kill();
        let _ = (child.kill(), child.wait(), closed.recv_timeout(POLL));
    }
    Ok(Finished { ending, output: excerpt().text() })
}

/// A process and everything that it has started.
struct Family {
    system: System,
    head: Pid,
    mark: OsString,
    processor_time: Duration,
    polls: u32,
    idle_polls: u32,
}

impl Family {
    fn new(head: Pid, tag: &str) -> Result<Self> {
        let mark = format!("{FAMILY_VARIABLE}={tag}").into();
        Ok(Self {
            system: System::new()?,
            head,
            mark,
            processor_time: Duration::ZERO,
            polls: 0,
            idle_polls: 0,
        })
    }

    fn members(&mut self) -> Vec<&Process> {
        let facts = ProcessRefreshKind::nothing().without_tasks().with_cpu().with_memory();
        let facts = facts.with_environ(UpdateKind::OnlyIfNotSet);
        self.system.refresh_processes_specifics(ProcessesToUpdate::All, true, facts);
        let belongs = |process: &&Process| {
            [Some(process.pid()), process.parent()].contains(&Some(self.head))
                || process.environ().contains(&self.mark)
        };
        self.system.processes().values().filter(belongs).collect()
    }

    fn poll(&mut self, time_limit: Duration) -> Option<Excess> {
        let members = self.members();
        let memory: u64 = members.iter().map(|process| process.memory()).sum();
        let used = Duration::from_millis(members.iter().map(|it| it.accumulated_cpu_time()).sum());
        let awaits_disk =
            members.iter().any(|it| it.status() == ProcessStatus::UninterruptibleDiskSleep);

        let is_idle = used == self.processor_time && !awaits_disk;
        self.idle_polls = if is_idle { self.idle_polls + 1 } else { 0 };
        self.polls += 1;
        self.processor_time = used;
        [
            (memory > MAX_MEMORY, Excess::Memory),
            (used > time_limit, Excess::ProcessorTime),
            (POLL * self.idle_polls > time_limit / 2, Excess::Idleness),
            (POLL * self.polls > time_limit * 10, Excess::Duration),
        ]
        .into_iter()
        .find_map(|(is_over, excess)| is_over.then_some(excess))
    }

    fn kill(&mut self) {
        for process in self.members() {
            process.kill();
        }
    }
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
