//! Tells loom which operations conflict, so that it tries them in both orders.
//!
//! Loom remembers only the last access to an object, so a thread that loads and then writes hides
//! another thread's earlier load (tokio-rs/loom#392). Here an object is one loom object per thread.
//! A read passes its own thread's gate and a write passes them all: a write then meets every
//! earlier read, and two reads, whose order cannot matter, never meet.

use std::array;

use loom::sync::Condvar;

use super::MAX_THREADS;

/// Notifying a condition variable that nobody waits on is loom's plainest conflicting operation.
pub(super) struct GateSet([Condvar; MAX_THREADS]);

pub(super) struct Gates {
    /// Counts objects in the order in which they were first shared.
    pub serial: usize,
    pub main: GateSet,
    /// Unlocking conflicts only with *trying* to lock, since a blocking lock would just wait.
    pub unlocks: GateSet,
}

impl Gates {
    pub fn new(serial: usize) -> Self {
        let set = || GateSet(array::from_fn(|_| Condvar::new()));
        Self { serial, main: set(), unlocks: set() }
    }
}

impl GateSet {
    /// Starts an operation as a read. Other threads may run first.
    pub fn enter(&self, thread: usize) {
        if std::thread::panicking() {
            // The coroutines share one panic count: a thread resumed now would poison its locks.
            self.also_read(thread);
        } else {
            self.0[thread].notify_one();
        }
    }

    /// Makes the operation in progress a read of this set too.
    pub fn also_read(&self, thread: usize) {
        pass_in_one_step(&self.0[thread..=thread]);
    }

    /// Makes the operation in progress a write of this set.
    pub fn also_write(&self) {
        pass_in_one_step(&self.0);
    }
}

/// Loom charges a conflict found here to the last point at which it was exploring: the `enter`.
fn pass_in_one_step(gates: &[Condvar]) {
    loom::stop_exploring();
    gates.iter().for_each(Condvar::notify_one);
    loom::explore();
}
