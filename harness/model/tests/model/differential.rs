//! The model against the brute-force interleaver, on seeded random programs.
//! `DIFFERENTIAL_SCALE=20` tries twenty times as many.

use model::sync::RwLock;
use model::sync::atomic::AtomicU64;
use model::sync::atomic::Ordering::{self, AcqRel, Acquire, Relaxed, Release, SeqCst};

use crate::brute_force::{Op, Outcome, REFUSED, interleave, random_program};
use crate::outcomes;

struct Shared {
    atomics: [AtomicU64; 2],
    lock: RwLock<u64>,
    order: Ordering,
    /// Whether to claim by a weak compare-exchange, retried until it is as good as a strong one.
    is_weak: bool,
}

impl Shared {
    fn run(&self, op: &Op, seen: &mut Vec<u64>) {
        let (atomics, order) = (&self.atomics, self.order);
        let (load, store) = if order == AcqRel { (Acquire, Release) } else { (order, order) };
        match *op {
            Op::Load(atomic) => seen.push(atomics[atomic].load(load)),
            Op::Store(atomic, value) => atomics[atomic].store(value, store),
            Op::FetchOr(atomic, bit) => seen.push(atomics[atomic].fetch_or(bit, order)),
            Op::Claim(atomic, value) if self.is_weak => loop {
                match atomics[atomic].compare_exchange_weak(0, value, order, load) {
                    Err(0) => {}
                    Ok(old) | Err(old) => break seen.push(old),
                }
            },
            Op::Claim(atomic, value) => {
                let (Ok(old) | Err(old)) = atomics[atomic].compare_exchange(0, value, order, load);
                seen.push(old);
            }
            Op::IfZero(atomic, ref inner) => {
                seen.push(atomics[atomic].load(load));
                if seen.ends_with(&[0]) {
                    self.run(inner, seen);
                }
            }
            Op::Write(bit, ref inner) => {
                let mut value = self.lock.write().unwrap();
                seen.push(*value);
                *value |= bit;
                inner.iter().for_each(|inner| self.run(inner, seen));
            }
            Op::TryWrite(bit) => match self.lock.try_write() {
                Ok(mut value) => {
                    seen.push(*value);
                    *value |= bit;
                }
                Err(_) => seen.push(REFUSED),
            },
            Op::Read(ref inner) => {
                let value = self.lock.read().unwrap();
                seen.push(*value);
                inner.iter().for_each(|inner| self.run(inner, seen));
            }
        }
    }
}

fn execute(program: &[Vec<Op>], order: Ordering, is_weak: bool) -> Outcome {
    let shared = &Shared { atomics: Default::default(), lock: RwLock::new(0), order, is_weak };
    let thread = |index: usize| {
        let run = move || {
            let mut seen = Vec::new();
            program[index].iter().for_each(|op| shared.run(op, &mut seen));
            seen
        };
        ("", run)
    };
    let seen = match program.len() {
        2 => <[_; 2]>::from(model::race(thread(0), thread(1))).to_vec(),
        _ => <[_; 3]>::from(model::race3(thread(0), thread(1), thread(2))).to_vec(),
    };
    (seen, shared.atomics.each_ref().map(|atomic| atomic.load(Relaxed)))
}

fn compare(count: u64, threads: usize, length: usize, locks: bool) {
    let scale = std::env::var("DIFFERENTIAL_SCALE").map_or(1, |scale| scale.parse().unwrap());
    for seed in 0..count * scale {
        let program = random_program(&mut fastrand::Rng::with_seed(seed), threads, length, locks);
        for order in [SeqCst, AcqRel, Relaxed] {
            let (expected, found) =
                (interleave(&program, order), outcomes(|| execute(&program, order, seed % 2 == 1)));
            assert_eq!(expected.difference(&found).next(), None, "missed: {order:?} {program:?}");
            assert_eq!(
                found.difference(&expected).next(),
                None,
                "impossible: {order:?} {program:?}"
            );
        }
    }
}

#[test]
fn two_threads_on_atomics() {
    compare(200, 2, 3, false);
}

#[test]
fn two_threads_on_atomics_and_a_lock() {
    compare(150, 2, 3, true);
}

#[test]
fn three_threads_on_atomics_and_a_lock() {
    compare(100, 3, 2, true);
}

#[test]
fn three_threads_on_atomics() {
    compare(100, 3, 2, false);
}
