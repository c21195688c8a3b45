//! Times two sides in turn, so that a disturbance falls on both.

use std::fmt;
use std::hint::black_box;
use std::time::{Duration, Instant};

use testkit::on_threads;

use super::contenders::Contender;
use super::keys::Keys;

pub const ROUNDS: usize = 7;
pub const JOBS: [Job; 3] = [Job::Insert, Job::Hit, Job::Miss];

#[derive(Clone, Copy)]
pub enum Job {
    Insert,
    Hit,
    Miss,
    Branch,
}

impl fmt::Display for Job {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(["insert", "hit", "miss", "branching on half hits"][*self as usize])
    }
}

/// The faster version of one side, and its median time for one operation.
pub struct Time {
    pub name: String,
    pub nanoseconds: f64,
}

impl Time {
    pub fn median(name: &str, mut rounds: Vec<Duration>, operations: usize) -> Self {
        rounds.sort();
        let nanoseconds = rounds[rounds.len() / 2].as_nanos() as f64 / operations as f64;
        Self { name: name.into(), nanoseconds }
    }

    pub fn best(times: impl Iterator<Item = Self>) -> Self {
        times.min_by(|a, b| a.nanoseconds.total_cmp(&b.nanoseconds)).expect("a side is never empty")
    }
}

pub fn timed(work: impl FnOnce()) -> Duration {
    let start = Instant::now();
    work();
    start.elapsed()
}

/// Each side is one or more named versions of a piece of work that has so many `operations`.
pub fn race<F: Fn()>(operations: usize, sides: [Vec<(&str, F)>; 2]) -> [Time; 2] {
    let mut sides =
        sides.map(|side| side.into_iter().map(|it| (it, Vec::new())).collect::<Vec<_>>());
    for _ in 0..ROUNDS {
        sides.iter_mut().flatten().for_each(|((_, work), rounds)| rounds.push(timed(work)));
    }
    sides.map(|side| {
        Time::best(
            side.into_iter().map(|((name, _), rounds)| Time::median(name, rounds, operations)),
        )
    })
}

/// Races filters that are full. An insert is of a member: all of them write whether it is new or not.
pub fn race_job<K: Sync>(
    job: Job,
    keys: &Keys<K>,
    threads: usize,
    sides: [&[Contender<K>]; 2],
) -> [Time; 2] {
    let (share, passes) = (keys.members.len() / threads, 1_500_000 / keys.members.len());
    let run = |contender: &Contender<K>| {
        on_threads(threads, &|thread| {
            let part = thread * share..(thread + 1) * share;
            (0..passes).for_each(|_| perform(job, contender, keys, part.clone()));
        });
    };
    let sides = sides.map(|side| side.iter().map(|it| (&*it.name, move || run(it))).collect());
    race(keys.members.len() * passes, sides)
}

pub fn perform<K>(
    job: Job,
    contender: &Contender<K>,
    keys: &Keys<K>,
    part: std::ops::Range<usize>,
) {
    match job {
        Job::Insert => (contender.insert)(&keys.members[part]),
        Job::Hit => {
            assert_eq!(part.len(), (contender.count)(&keys.members[part]), "{}", contender.name)
        }
        Job::Miss => _ = black_box((contender.count)(&keys.strangers[part])),
        Job::Branch => (contender.branch)(&keys.mixed[part]),
    }
}
