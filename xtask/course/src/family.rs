//! A process and all that it starts: how much they use, and how to stop them.
//!
//! The limits count work, not waiting for a turn, so a busy machine changes no verdict.

use std::ffi::OsString;
use std::iter;
use std::process::{Child, Command};
use std::time::Duration;

use anyhow::Result;
use sysinfo::{
    Pid, Process, ProcessRefreshKind, ProcessStatus, ProcessesToUpdate, System, UpdateKind,
};

pub(crate) const MAX_PROCESSES: usize = 100;
/// How often to call [`Family::poll`].
pub(crate) const POLL: Duration = Duration::from_millis(100);

#[derive(Clone, Copy)]
pub(crate) struct Limits {
    /// Processor time.
    pub time: Duration,
    /// In bytes.
    pub memory: u64,
}

/// The limit that a process ran into.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Excess {
    ProcessorTime,
    /// It used no processor time for half of its time limit.
    Idleness,
    /// It kept stirring, but had not ended after ten times its time limit.
    Duration,
    Memory,
    Processes,
    Output,
}

/// A process and its descendants.
#[derive(Debug)]
pub struct Family {
    system: System,
    head: Pid,
    /// An environment variable that they inherit, which finds them after their parent has gone.
    mark: OsString,
    processor_time: Duration,
    polls: u32,
    idle_polls: u32,
}

impl Family {
    /// Starts `command`. Its pipes are then held by the child alone.
    pub fn spawn(mut command: Command) -> Result<(Child, Self)> {
        let variable = format!("WORKSHOP_FAMILY_{}", getrandom::u64()?);
        let system = System::new()?;
        let child = command.env(&variable, "1").spawn()?;
        let (head, mark) = (Pid::from_u32(child.id()), format!("{variable}=1").into());
        Ok((
            child,
            Self { system, head, mark, processor_time: Duration::ZERO, polls: 0, idle_polls: 0 },
        ))
    }

    /// Kills them all, and any that they start meanwhile.
    pub fn kill(&mut self) {
        let mut killed = Vec::new();
        loop {
            let members = self.members();
            let newcomers: Vec<_> =
                members.iter().filter(|it| !killed.contains(&it.pid())).collect();
            if newcomers.is_empty() {
                return;
            }
            for process in newcomers {
                process.kill();
                killed.push(process.pid());
            }
        }
    }

    pub(crate) fn poll(&mut self, limits: Limits) -> Option<Excess> {
        let members = self.members();
        let (count, memory) = (members.len(), members.iter().map(|it| it.memory()).sum::<u64>());
        let used = Duration::from_millis(members.iter().map(|it| it.accumulated_cpu_time()).sum());
        let wants_to_work = |it: &&Process| {
            // Only Linux tells a process that is waiting for a core from one that is asleep.
            it.status() == ProcessStatus::UninterruptibleDiskSleep
                || cfg!(target_os = "linux") && it.status() == ProcessStatus::Run
        };
        let is_busy = members.iter().any(wants_to_work);

        self.idle_polls =
            if used == self.processor_time && !is_busy { self.idle_polls + 1 } else { 0 };
        self.polls += 1;
        self.processor_time = used;
        [
            (memory > limits.memory, Excess::Memory),
            (count > MAX_PROCESSES, Excess::Processes),
            (used > limits.time, Excess::ProcessorTime),
            (POLL * self.idle_polls > limits.time / 2, Excess::Idleness),
            (POLL * self.polls > limits.time * 10, Excess::Duration),
        ]
        .into_iter()
        .find_map(|(is_over, excess)| is_over.then_some(excess))
    }

    fn members(&mut self) -> Vec<&Process> {
        let facts = ProcessRefreshKind::nothing().without_tasks().with_cpu().with_memory();
        let facts = facts.with_environ(UpdateKind::OnlyIfNotSet);
        self.system.refresh_processes_specifics(ProcessesToUpdate::All, true, facts);
        let processes = self.system.processes();
        let belongs = |process: &&Process| {
            let ancestors =
                iter::successors(Some(process.pid()), |pid| processes.get(pid)?.parent());
            // Reused ids can make the parents form a loop.
            ancestors.take(MAX_PROCESSES * 2).any(|pid| pid == self.head)
                || process.environ().contains(&self.mark)
        };
        processes.values().filter(belongs).collect()
    }
}
