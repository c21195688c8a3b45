//! The parts from which a stand-in for a synchronisation crate is built. Checks do not need them.

mod condvar;
mod lock;

pub use crate::engine::{Access, Format, Identity};
pub use condvar::{GiveUp, WaitQueue};
pub(crate) use lock::LockState;
pub use lock::{Lock, Mode};

/// What a hint to the processor or the scheduler does in a model.
pub fn pause() {
    crate::engine::pause();
}

/// Call before changing `object`. If it is a `static`, it is put back after each execution.
pub fn reset_if_static<T: ?Sized>(object: &T) {
    crate::engine::remember_if_static(object);
}

/// The running thread's place in the order in which threads were started.
pub fn thread_number() -> usize {
    crate::engine::with(|run| run.current)
}
