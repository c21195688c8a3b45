//! Starting, blocking, waking and joining threads.

use std::any::Any;
use std::mem;
use std::panic::{self, AssertUnwindSafe};
use std::rc::Rc;

use super::execution::{Execution, with};
use super::explorer::{self, flip, stop};
use super::memory::View;
use super::precedence::Past;
use super::spin::SpinWatch;
use super::{Limit, MAX_THREADS, ObjectId, Stop};

/// In words: the 2 MiB of a real thread. Loom's default overflows at a 40 KB local.
const STACK_SIZE: usize = (2 << 20) / size_of::<usize>();

pub(crate) struct Job<'a> {
    pub label: String,
    pub work: Box<dyn FnOnce() + 'a>,
}

#[derive(Default)]
pub(crate) struct Thread {
    pub(super) label: String,
    handle: Option<loom::thread::Thread>,
    state: State,
    pub(super) joined: bool,
    pub(super) view: View,
    pub(super) past: Past,
    pub(super) spin: SpinWatch,
    /// The values of `thread_local!` keys, by the key's address.
    pub locals: Vec<(usize, Rc<dyn Any>)>,
    /// The object behind `thread::current()`.
    pub identity: Option<crate::thread::Thread>,
    timed_out: bool,
}

#[derive(Default, Clone, PartialEq)]
enum State {
    #[default]
    Runnable,
    Waiting(Wait),
    Finished,
}

#[derive(Clone, PartialEq)]
pub(super) enum Wait {
    Object(ObjectId),
    /// Times out when no thread can run.
    ObjectOrTimeout(ObjectId),
    Threads(Vec<usize>),
    /// For a change to anything that it has been polling.
    Spinning,
    /// For its turn in a [`Suspension`] or a chase.
    Turn,
    /// Until no other thread can run.
    Quiet,
    /// It is in the sleep set.
    Conflict,
}

impl Thread {
    pub(super) fn can_run(&self) -> bool {
        self.state == State::Runnable
    }

    pub(super) fn waits_for(&self, wanted: &Wait) -> bool {
        matches!(&self.state, State::Waiting(wait) if wait == wanted)
    }
}

/// `running` starts when `suspended` is stopped or has finished, and must then finish by itself.
#[derive(Clone, Copy)]
pub(super) struct Suspension {
    suspended: usize,
    running: usize,
    has_begun: bool,
}

/// Starts a thread, which runs once the current one lets it.
pub(crate) fn spawn(job: Job<'static>) -> usize {
    if with(|run| run.threads.len()) == MAX_THREADS {
        stop(Stop::GaveUp(Limit::Threads(MAX_THREADS - 1)));
    }
    with(|run| {
        let id = run.threads.len();
        let parent = run.threads.get(run.current);
        let (view, past) = parent.map(|it| (it.view.for_child(), it.past)).unwrap_or_default();
        let handle = loom::thread::Builder::new()
            .stack_size(STACK_SIZE)
            .spawn(AssertSend(job.work).run_as(id))
            .expect("loom can always spawn");
        run.threads.push(Thread {
            label: job.label,
            handle: Some(handle.thread().clone()),
            view,
            past,
            ..Thread::default()
        });
        id
    })
}

/// Starts a thread that borrows.
///
/// # Safety
///
/// The caller must [`join`] it before the borrow ends, even when unwinding.
pub(crate) unsafe fn spawn_borrowing(job: Job<'_>) -> usize {
    // SAFETY: the caller joins the thread in time; if the model stops first, it never runs again.
    spawn(unsafe { mem::transmute::<Job<'_>, Job<'static>>(job) })
}

/// Runs `jobs` to their end. With `suspend_first`, the first two form a [`Suspension`].
pub(crate) fn run_together(jobs: Vec<Job<'_>>, suspend_first: bool) {
    // SAFETY: they are joined below, and nothing in between unwinds.
    let ids: Vec<_> = jobs.into_iter().map(|job| unsafe { spawn_borrowing(job) }).collect();
    if suspend_first {
        let suspension = Suspension { suspended: ids[0], running: ids[1], has_begun: false };
        with(|run| run.suspension = Some(suspension));
    }
    join(&ids);
}

struct AssertSend(Box<dyn FnOnce()>);

// SAFETY: loom's threads are coroutines on the real thread that spawned them.
unsafe impl Send for AssertSend {}

impl AssertSend {
    fn run_as(self, id: usize) -> impl FnOnce() + Send {
        move || run_thread(id, self)
    }
}

fn run_thread(id: usize, work: AssertSend) {
    let must_wait = with(|run| {
        run.resume(id);
        run.suspension.is_some_and(|it| it.running == id && !it.has_begun)
    });
    if must_wait {
        block(Wait::Turn);
    }
    let result = panic::catch_unwind(AssertUnwindSafe(|| {
        work.0();
        while let Some(local) = with(|run| run.me().locals.pop()) {
            drop(local);
        }
    }));
    if result.is_err() {
        let last_panic = with(|run| run.last_panic.take());
        let (message, steps) = last_panic.unwrap_or(("A thread panicked.".into(), usize::MAX));
        // What was unlocked while unwinding is no part of the story.
        with(|run| run.steps.truncate(steps));
        stop(Stop::Panic(message));
    }
    if with(Execution::finish_thread) {
        explorer::finish_execution();
    } else {
        ensure_progress();
    }
}

/// Waits for `ids` to finish; everything they did then happens before what this thread does next.
pub(crate) fn join(ids: &[usize]) {
    if !with(|run| run.have_finished(ids)) {
        // The check's own wait for its threads goes without saying.
        if with(|run| run.current != 0) {
            with(|run| run.note("waits for a thread that it started".into()));
        }
        block(Wait::Threads(ids.to_vec()));
    }
    with(|run| {
        for &id in ids {
            run.threads[id].joined = true;
            let theirs = run.threads[id].view.now;
            run.me().view.now.join(&theirs);
            run.order_threads(id, run.current);
        }
    });
}

/// Waits until every other thread has finished, or is waiting too.
pub(crate) fn settle() {
    block(Wait::Quiet);
}

/// Lets the search suspend this thread here, if a check has asked for that.
pub(super) fn offer_suspension() {
    let is_due = |run: &mut Execution| {
        run.suspension.is_some_and(|it| it.suspended == run.current && !it.has_begun)
    };
    if with(is_due) && !std::thread::panicking() && flip() {
        with(|run| {
            run.note("is suspended here".into());
            run.begin_suspension();
        });
        block(Wait::Turn);
    }
}

/// Sleeps until woken, and returns whether that was by a timeout.
pub(super) fn block(wait: Wait) -> bool {
    let me = with(|run| {
        run.me().state = State::Waiting(wait);
        run.current
    });
    ensure_progress();
    if with(|run| run.me().state != State::Runnable) {
        loom::thread::park();
    }
    with(|run| {
        run.resume(me);
        mem::take(&mut run.me().timed_out)
    })
}

fn ensure_progress() {
    if let Err(reason) = with(Execution::find_thread_to_run) {
        stop(reason);
    }
}

impl Execution {
    pub fn have_finished(&self, ids: &[usize]) -> bool {
        ids.iter().all(|&id| self.threads[id].state == State::Finished)
    }

    /// The threads that wait on `object`, lowest first.
    pub fn waiters(&self, object: ObjectId) -> Vec<usize> {
        self.waiting(
            |wait| matches!(*wait, Wait::Object(o) | Wait::ObjectOrTimeout(o) if o == object),
        )
    }

    pub fn wake(&mut self, id: usize) {
        self.order_threads(self.current, id);
        self.unblock(id);
    }

    /// Wakes a thread because no other can run, which puts it after all of them.
    fn wake_last(&mut self, id: usize) {
        (0..self.threads.len()).for_each(|other| self.order_threads(other, id));
        self.unblock(id);
    }

    pub(super) fn unblock(&mut self, id: usize) {
        let thread = &mut self.threads[id];
        if matches!(thread.state, State::Waiting(_)) {
            thread.state = State::Runnable;
            if id != self.current {
                thread.handle.as_ref().expect("set by spawn").unpark();
            }
        }
    }

    /// Tells the other threads that polling `object` may now give another answer.
    pub(super) fn disturb_spinners(&mut self, object: ObjectId) {
        for id in 0..self.threads.len() {
            let thread = &mut self.threads[id];
            if id != self.current && thread.spin.forget(object) && thread.waits_for(&Wait::Spinning)
            {
                thread.spin.start_afresh();
                self.wake(id);
            }
        }
    }

    pub(super) fn is_settling(&self) -> bool {
        self.threads.iter().any(|thread| thread.waits_for(&Wait::Quiet))
    }

    fn waiting(&self, matches: impl Fn(&Wait) -> bool) -> Vec<usize> {
        let is_match =
            |thread: &Thread| matches!(&thread.state, State::Waiting(wait) if matches(wait));
        (0..self.threads.len()).filter(|&id| is_match(&self.threads[id])).collect()
    }

    fn begin_suspension(&mut self) {
        if let Some(suspension) = &mut self.suspension
            && !mem::replace(&mut suspension.has_begun, true)
        {
            let running = suspension.running;
            self.wake(running);
        }
    }

    /// Returns whether this was the last thread.
    fn finish_thread(&mut self) -> bool {
        self.me().state = State::Finished;
        let repeats = self.me().spin.stop_repeating();
        self.need_patience(repeats);
        match self.suspension {
            Some(it) if it.suspended == self.current => self.begin_suspension(),
            Some(it) if it.running == self.current => {
                self.suspension = None;
                self.wake(it.suspended);
            }
            _ => {}
        }
        for id in self.waiting(|wait| matches!(wait, Wait::Threads(ids) if self.have_finished(ids)))
        {
            self.wake(id);
        }
        self.threads.iter().all(|thread| thread.state == State::Finished)
    }

    /// If every thread waits, ends a wait that can end by itself, or says why none can.
    fn find_thread_to_run(&mut self) -> Result<(), Stop> {
        if self.threads.iter().any(Thread::can_run) {
            return Ok(());
        }
        let spinners = self.waiting(|wait| *wait == Wait::Spinning);
        let timed = self.waiting(|wait| matches!(wait, Wait::ObjectOrTimeout(_)));
        let sleepers = self.waiting(|wait| *wait == Wait::Conflict);
        let settlers = self.waiting(|wait| *wait == Wait::Quiet);
        if !sleepers.is_empty() {
            loom::skip_branch();
            self.replay.sleep_sets.switch_off();
            sleepers.into_iter().for_each(|id| self.unblock(id));
        } else if let Some(quarry) = self.waiting_quarry() {
            self.wake(quarry);
        } else if !settlers.is_empty() {
            settlers.into_iter().for_each(|id| self.wake_last(id));
        } else if let Some(&id) = spinners.iter().find(|&&id| !self.threads[id].spin.on_last_chance)
        {
            self.threads[id].spin.grant_last_chance();
            self.wake_last(id);
        } else if let Some(&id) = timed.first() {
            self.threads[id].timed_out = true;
            self.wake_last(id);
        } else if let Some(Suspension { suspended, running, has_begun: true }) = self.suspension
            && !self.have_finished(&[suspended])
        {
            return Err(Stop::Blocked { suspended, waiting: running });
        } else {
            return Err(spinners.first().map_or(Stop::Deadlock, |&id| Stop::EndlessSpin(id)));
        }
        Ok(())
    }

    pub(super) fn need_patience(&mut self, repeats: u32) {
        if self.chase.is_none() {
            self.search.patience_needed = self.search.patience_needed.max(repeats);
        }
    }
}
