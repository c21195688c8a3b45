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
    /// Makes the operation in progress a read of this set.
    pub fn also_read(&self, thread: usize) {
        pass_in_one_step(&self.0[thread..=thread]);
    }

    /// Makes the operation in progress a write of this set.
    pub fn also_write(&self) {
        pass_in_one_step(&self.0);
    }
}

/// Lets loom run other threads first, and returns a gate that only this moment has passed. It is
/// apart from the object's gates, so that a thread that goes to sleep here has touched nothing.
pub(super) fn yield_to_search() -> Condvar {
    let moment = Condvar::new();
    // The coroutines share one panic count: a thread resumed now would poison its locks.
    if !std::thread::panicking() {
        moment.notify_one();
    }
    moment
}

/// Loom charges a conflict found here to the last [`yield_to_search`].
pub(super) fn pass_in_one_step<'a>(gates: impl IntoIterator<Item = &'a Condvar>) {
    loom::stop_exploring();
    gates.into_iter().for_each(Condvar::notify_one);
    loom::explore();
}
