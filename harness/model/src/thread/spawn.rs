//! Threads that the code under test starts itself.

use std::marker::PhantomData;
use std::panic::{self, AssertUnwindSafe};
use std::sync::{Arc, Mutex};
use std::{fmt, io};

use super::{Result, Thread};
use crate::engine::threads::{self, Job};
use crate::engine::{Access, Identity, with};

#[repr(C)]
struct Packet<T> {
    identity: Identity,
    result: Mutex<Option<T>>,
}

pub struct JoinHandle<T> {
    id: usize,
    thread: Thread,
    packet: Arc<Packet<T>>,
}

pub type ScopedJoinHandle<'scope, T> = JoinHandle<T>;

impl<T> JoinHandle<T> {
    /// # Safety
    ///
    /// The thread must be joined before anything that `work` borrows ends.
    unsafe fn start(label: String, work: impl FnOnce() -> T) -> Self {
        let packet = Arc::new(Packet { identity: Identity::new(), result: Mutex::new(None) });
        let theirs = Arc::clone(&packet);
        let work = Box::new(move || {
            let result = work();
            // A step of its own, so that `is_finished` is tried on both sides of it.
            let access = Access::begin(&theirs.identity);
            access.conflicts_with_reads();
            *theirs.result.lock().expect("nothing panics under this lock") = Some(result);
            access.changed();
        });
        // SAFETY: passed on to the caller.
        let id = unsafe { threads::spawn_borrowing(Job { label, work }) };
        Self { id, thread: Thread::of(id), packet }
    }

    pub fn join(self) -> Result<T> {
        threads::join(&[self.id]);
        let result = self.packet.result.lock().expect("nothing panics under this lock").take();
        Ok(result.expect("a thread that does not finish stops the model"))
    }

    #[track_caller]
    pub fn is_finished(&self) -> bool {
        Access::begin(&self.packet.identity).log("is_finished", None);
        with(|run| run.have_finished(&[self.id]))
    }

    pub fn thread(&self) -> &Thread {
        &self.thread
    }
}

impl<T> fmt::Debug for JoinHandle<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("JoinHandle").finish_non_exhaustive()
    }
}

pub fn spawn<F, T>(work: F) -> JoinHandle<T>
where
    F: FnOnce() -> T + Send + 'static,
    T: Send + 'static,
{
    Builder::new().spawn(work).expect("a modelled spawn cannot fail")
}

#[derive(Debug, Default)]
pub struct Builder {
    name: String,
}

impl Builder {
    pub fn new() -> Self {
        Self::default()
    }

    pub fn name(self, name: String) -> Self {
        Self { name }
    }

    pub fn stack_size(self, _bytes: usize) -> Self {
        self
    }

    pub fn spawn<F, T>(self, work: F) -> io::Result<JoinHandle<T>>
    where
        F: FnOnce() -> T + Send + 'static,
        T: Send + 'static,
    {
        // SAFETY: `work` borrows nothing.
        Ok(unsafe { JoinHandle::start(self.name, work) })
    }

    pub fn spawn_scoped<'scope, F, T>(
        self,
        scope: &'scope Scope<'scope, '_>,
        work: F,
    ) -> io::Result<ScopedJoinHandle<'scope, T>>
    where
        F: FnOnce() -> T + Send + 'scope,
        T: Send + 'scope,
    {
        // SAFETY: `scope` joins every thread in `started` before it returns or unwinds.
        let handle = unsafe { JoinHandle::start(self.name, work) };
        scope.started.lock().expect("nothing panics under this lock").push(handle.id);
        Ok(handle)
    }
}

pub struct Scope<'scope, 'env: 'scope> {
    started: Mutex<Vec<usize>>,
    // Invariant in both, as std's is: a thread must not borrow what ends inside the scope.
    lifetimes: PhantomData<(&'scope mut &'scope (), &'env mut &'env ())>,
}

impl<'scope> Scope<'scope, '_> {
    pub fn spawn<F, T>(&'scope self, work: F) -> ScopedJoinHandle<'scope, T>
    where
        F: FnOnce() -> T + Send + 'scope,
        T: Send + 'scope,
    {
        Builder::new().spawn_scoped(self, work).expect("a modelled spawn cannot fail")
    }
}

pub fn scope<'env, F, T>(body: F) -> T
where
    F: for<'scope> FnOnce(&'scope Scope<'scope, 'env>) -> T,
{
    let scope = Scope { started: Mutex::default(), lifetimes: PhantomData };
    let result = panic::catch_unwind(AssertUnwindSafe(|| body(&scope)));
    // A scoped thread may start more while it is being waited for.
    loop {
        let started =
            std::mem::take(&mut *scope.started.lock().expect("nothing panics under this lock"));
        if started.is_empty() {
            return result.unwrap_or_else(|payload| panic::resume_unwind(payload));
        }
        threads::join(&started);
    }
}
