//! Small random programs, and an interleaver that is too simple to be wrong.

use std::collections::{BTreeSet, HashSet};

#[derive(Debug, PartialEq, Eq, Hash)]
pub enum Op {
    Load(usize),
    Store(usize, u64),
    FetchOr(usize, u64),
    /// Replaces zero by the value.
    Claim(usize, u64),
    /// Loads, and runs the operation only if it saw zero.
    IfZero(usize, Box<Op>),
    /// Reads the locked value, adds the bit to it, and runs the operation before unlocking.
    Write(u64, Option<Box<Op>>),
    TryWrite(u64),
    Read(Option<Box<Op>>),
}

/// What each thread saw, and the atomics' final values.
pub type Outcome = (Vec<Vec<u64>>, [u64; 2]);

/// What a thread sees when its `TryWrite` fails.
pub const REFUSED: u64 = u64::MAX;

pub fn random_program(
    rng: &mut fastrand::Rng,
    threads: usize,
    length: usize,
    locks: bool,
) -> Vec<Vec<Op>> {
    let mut bits = (0..).map(|shift| 1 << shift);
    let mut op = || random_op(rng, &mut bits, if locks { 10 } else { 6 });
    (0..threads).map(|_| (0..length).map(|_| op()).collect()).collect()
}

fn random_op(rng: &mut fastrand::Rng, bits: &mut dyn Iterator<Item = u64>, kinds: u8) -> Op {
    let (atomic, bit, nests) = (rng.usize(..2), bits.next().unwrap(), rng.bool());
    let kind = rng.u8(..kinds);
    let mut inner = || Box::new(random_op(rng, bits, 5));
    match kind {
        0 | 1 => Op::Load(atomic),
        2 => Op::Store(atomic, bit),
        3 => Op::FetchOr(atomic, bit),
        4 => Op::Claim(atomic, bit),
        5 => Op::IfZero(atomic, inner()),
        6 | 7 => Op::Write(bit, nests.then(inner)),
        8 => Op::TryWrite(bit),
        _ => Op::Read(nests.then(inner)),
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Todo<'a> {
    Run(&'a Op),
    Unlock,
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct State<'a> {
    /// For each thread, what is left to do, last first.
    todo: Vec<Vec<Todo<'a>>>,
    seen: Vec<Vec<u64>>,
    atomics: [u64; 2],
    locked_value: u64,
    readers: usize,
    has_writer: bool,
}

/// Every outcome of running one step of one thread at a time.
pub fn interleave(program: &[Vec<Op>]) -> BTreeSet<Outcome> {
    let mut pending = vec![State {
        todo: program.iter().map(|ops| ops.iter().rev().map(Todo::Run).collect()).collect(),
        seen: vec![Vec::new(); program.len()],
        atomics: [0; 2],
        locked_value: 0,
        readers: 0,
        has_writer: false,
    }];
    let (mut visited, mut outcomes) = (HashSet::new(), BTreeSet::new());
    while let Some(state) = pending.pop() {
        if state.todo.iter().all(Vec::is_empty) {
            outcomes.insert((state.seen, state.atomics));
        } else if visited.insert(state.clone()) {
            pending.extend((0..program.len()).filter_map(|thread| state.clone().step(thread)));
        }
    }
    outcomes
}

impl Op {
    fn inner(&self) -> Option<&Op> {
        match self {
            Op::IfZero(_, inner) => Some(inner),
            Op::Write(_, inner) | Op::Read(inner) => inner.as_deref(),
            _ => None,
        }
    }
}

impl State<'_> {
    /// The next state, unless `thread` has finished or must wait.
    fn step(mut self, thread: usize) -> Option<Self> {
        let (todo, seen) = (&mut self.todo[thread], &mut self.seen[thread]);
        let Todo::Run(op) = todo.pop()? else {
            (self.readers, self.has_writer) = (self.readers.saturating_sub(1), false);
            return Some(self);
        };
        let is_held = self.has_writer || self.readers > 0;
        match *op {
            Op::Store(atomic, value) => self.atomics[atomic] = value,
            Op::Load(atomic) | Op::IfZero(atomic, _) => {
                seen.push(self.atomics[atomic]);
                if self.atomics[atomic] != 0 {
                    return Some(self);
                }
            }
            Op::FetchOr(atomic, bit) | Op::Claim(atomic, bit) => {
                seen.push(self.atomics[atomic]);
                if matches!(op, Op::FetchOr(..)) || self.atomics[atomic] == 0 {
                    self.atomics[atomic] |= bit;
                }
            }
            Op::TryWrite(_) if is_held => seen.push(REFUSED),
            Op::Write(..) if is_held => return None,
            Op::Read(_) if self.has_writer => return None,
            Op::Write(bit, _) | Op::TryWrite(bit) => {
                seen.push(self.locked_value);
                (self.locked_value, self.has_writer) = (self.locked_value | bit, true);
                todo.push(Todo::Unlock);
            }
            Op::Read(_) => {
                seen.push(self.locked_value);
                self.readers += 1;
                todo.push(Todo::Unlock);
            }
        }
        todo.extend(op.inner().map(Todo::Run));
        Some(self)
    }
}
