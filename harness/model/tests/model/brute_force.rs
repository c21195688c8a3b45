//! Small random programs, and an interleaver that takes no short cuts.

use std::collections::{BTreeSet, HashSet};
use std::sync::atomic::Ordering::{self, Relaxed, SeqCst};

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
    // Some updates change nothing, always or only if they come second.
    let change = [bit, bit, 1 << 63, 0][rng.usize(..4)];
    let mut inner = || Box::new(random_op(rng, bits, 5));
    match kind {
        0 | 1 => Op::Load(atomic),
        2 => Op::Store(atomic, bit),
        3 => Op::FetchOr(atomic, change),
        4 => Op::Claim(atomic, change),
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

/// For each atomic, the oldest store that may still be read.
type View = [usize; 2];

fn learn(view: &mut View, other: View) {
    *view = [view[0].max(other[0]), view[1].max(other[1])];
}

#[derive(Clone, Default, PartialEq, Eq, Hash)]
struct State<'a> {
    /// For each thread, what is left to do, last first.
    todo: Vec<Vec<Todo<'a>>>,
    seen: Vec<Vec<u64>>,
    views: Vec<View>,
    /// For each atomic, every value that it has had and the view that was released with it.
    stores: [Vec<(u64, View)>; 2],
    locked_value: u64,
    readers: usize,
    has_writer: bool,
    left_by_writers: View,
    left_by_readers: View,
}

/// Every outcome of running one step of one thread at a time, with every store that a load may
/// see if all accesses are `Relaxed`, `AcqRel` or `SeqCst`.
pub fn interleave(program: &[Vec<Op>], order: Ordering) -> BTreeSet<Outcome> {
    let mut pending = vec![State {
        todo: program.iter().map(|ops| ops.iter().rev().map(Todo::Run).collect()).collect(),
        seen: vec![Vec::new(); program.len()],
        views: vec![View::default(); program.len()],
        stores: [vec![Default::default()], vec![Default::default()]],
        ..State::default()
    }];
    let (mut visited, mut outcomes) = (HashSet::new(), BTreeSet::new());
    while let Some(state) = pending.pop() {
        if state.todo.iter().all(Vec::is_empty) {
            outcomes.insert((state.seen, state.stores.map(|stores| stores.last().unwrap().0)));
        } else if visited.insert(state.clone()) {
            for thread in 0..program.len() {
                pending.extend((0..).map_while(|lag| state.clone().step(thread, lag, order)));
            }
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
    /// The next state, unless `thread` has finished, must wait, or cannot miss `lag` stores.
    fn step(mut self, thread: usize, lag: usize, order: Ordering) -> Option<Self> {
        let next = self.todo[thread].pop()?;
        let may_lag = order != SeqCst && matches!(next, Todo::Run(Op::Load(_) | Op::IfZero(..)));
        if lag > 0 && !may_lag {
            return None;
        }
        let Todo::Run(op) = next else {
            let left =
                if self.has_writer { &mut self.left_by_writers } else { &mut self.left_by_readers };
            learn(left, self.views[thread]);
            (self.readers, self.has_writer) = (self.readers.saturating_sub(1), false);
            return Some(self);
        };
        let is_held = self.has_writer || self.readers > 0;
        match *op {
            Op::Store(atomic, value) => self.write(thread, atomic, value),
            Op::Load(atomic) | Op::IfZero(atomic, _) => {
                if self.read(thread, atomic, lag, order)? != 0 {
                    return Some(self);
                }
            }
            Op::FetchOr(atomic, bit) | Op::Claim(atomic, bit) => {
                let old = self.read(thread, atomic, 0, order)?;
                if matches!(op, Op::FetchOr(..)) || old == 0 {
                    self.write(thread, atomic, old | bit);
                }
            }
            Op::TryWrite(_) if is_held => self.seen[thread].push(REFUSED),
            Op::Write(..) if is_held => return None,
            Op::Read(_) if self.has_writer => return None,
            Op::Write(bit, _) | Op::TryWrite(bit) => {
                self.enter(thread);
                learn(&mut self.views[thread], self.left_by_readers);
                (self.locked_value, self.has_writer) = (self.locked_value | bit, true);
            }
            Op::Read(_) => {
                self.enter(thread);
                self.readers += 1;
            }
        }
        self.todo[thread].extend(op.inner().map(Todo::Run));
        Some(self)
    }

    fn enter(&mut self, thread: usize) {
        self.seen[thread].push(self.locked_value);
        self.todo[thread].push(Todo::Unlock);
        learn(&mut self.views[thread], self.left_by_writers);
    }

    fn read(&mut self, thread: usize, atomic: usize, lag: usize, order: Ordering) -> Option<u64> {
        let view = &mut self.views[thread];
        view[atomic] =
            self.stores[atomic].len().checked_sub(lag + 1).filter(|&it| it >= view[atomic])?;
        let (value, released) = self.stores[atomic][view[atomic]];
        if order != Relaxed {
            learn(view, released);
        }
        self.seen[thread].push(value);
        Some(value)
    }

    fn write(&mut self, thread: usize, atomic: usize, value: u64) {
        self.views[thread][atomic] = self.stores[atomic].len();
        self.stores[atomic].push((value, self.views[thread]));
    }
}
