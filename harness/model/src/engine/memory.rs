//! Rust's memory model: which stores a load may return, and what happens before what.

use std::sync::atomic::Ordering::{self, AcqRel, Acquire, Relaxed, Release, SeqCst};

use super::execution::{Execution, with};
use super::{Access, Detail, Format, MAX_THREADS, Remark, flip, spurious_event};

/// The lane of a [`Clock`] that counts `SeqCst` stores, which have one order across all threads.
const SEQ_CST: usize = MAX_THREADS;

/// A vector clock: how much of each thread's past happens before some event.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Clock([u32; MAX_THREADS + 1]);

impl Clock {
    pub(super) fn tick(&mut self, thread: usize) {
        self.0[thread] += 1;
    }

    pub(super) fn of(&self, thread: usize) -> u32 {
        self.0[thread]
    }

    pub fn join(&mut self, other: &Self) {
        for (ours, theirs) in self.0.iter_mut().zip(other.0) {
            *ours = theirs.max(*ours);
        }
    }
}

/// One thread's knowledge of the others.
#[derive(Default)]
pub(super) struct View {
    pub now: Clock,
    /// What an acquire fence would add: the releases behind the values read so far.
    acquirable: Clock,
    /// What even a relaxed store publishes: the time of the last release fence.
    fenced: Clock,
}

impl View {
    pub fn for_child(&self) -> Self {
        Self { now: self.now, ..Self::default() }
    }
}

struct Store {
    value: u64,
    /// What a load that acquires this store learns.
    publishes: Clock,
    /// When each thread first wrote or read it. From then on, older stores are out of its sight.
    seen_at: [u32; MAX_THREADS + 1],
    writer: usize,
    step: Option<usize>,
}

impl Store {
    fn new(value: u64, publishes: Clock, step: Option<usize>) -> Self {
        Self { value, publishes, seen_at: [u32::MAX; MAX_THREADS + 1], writer: 0, step }
    }

    fn is_known_at(&self, time: &Clock) -> bool {
        self.seen_at.iter().zip(time.0).any(|(&seen, now)| seen <= now)
    }
}

/// Every store to one atomic, oldest first.
#[derive(Default)]
pub(super) struct History(Vec<Store>);

impl History {
    /// Starts afresh if the atomic is new, or was changed through `&mut`.
    fn catch_up(&mut self, value: u64) -> usize {
        if self.0.last().is_none_or(|newest| newest.value != value) {
            self.0 = vec![Store::new(value, Clock::default(), None)];
        }
        self.0.len() - 1
    }

    /// The stores that a load at `time` may return, newest first, less two kinds that show nothing
    /// new: one whose successor need not precede the load, and one that repeats an older store's
    /// value, since the older promises less.
    fn worth_reading_at(&self, time: &Clock, must_precede: impl Fn(&Store) -> bool) -> Vec<usize> {
        let oldest = self.0.iter().rposition(|store| store.is_known_at(time)).unwrap_or(0);
        let mut stores: Vec<_> = (oldest..self.0.len())
            .filter(|i| self.0.get(i + 1).is_none_or(&must_precede))
            .collect();
        stores.dedup_by(|newer, older| {
            self.0[*older..*newer].iter().all(|it| it.value == self.0[*newer].value)
        });
        stores.reverse();
        stores
    }

    /// The first step after store `index` that gave the atomic another value.
    fn step_that_outdated(&self, index: usize) -> Option<usize> {
        self.0[index..].iter().find(|later| later.value != self.0[index].value)?.step
    }
}

fn acquires(order: Ordering) -> bool {
    matches!(order, Acquire | AcqRel | SeqCst)
}

fn releases(order: Ordering) -> bool {
    matches!(order, Release | AcqRel | SeqCst)
}

/// Whether an update changes nothing and publishes nothing. No thread can tell it from a load of the
/// newest store, so its order among other reads need not be searched.
fn is_inert(old: u64, new: u64, order: Ordering) -> bool {
    old == new && !releases(order) && with(|run| run.me().view.fenced == Clock::default())
}

/// The caller keeps the atomic's newest value and passes it in; the model keeps the older ones.
impl Access {
    /// Completes the operation as a load, and returns what it read.
    pub fn load(self, format: Format, newest: u64, order: Ordering) -> u64 {
        self.join_seq_cst_order(order);
        let choices = with(|run| self.stores_to_read(run, newest, order));
        let (oldest, newer) = choices.split_last().expect("the newest store is always visible");
        let index = *newer.iter().find(|_| !flip()).unwrap_or(oldest);
        with(|run| {
            let value = self.read(run, index, order);
            if value != newest {
                run.me().spin.read_stale(self.site, self.object);
            }
            let missed = run.objects[self.object].history.step_that_outdated(index);
            let detail = Detail::Memory { format, order, read: Some(value), wrote: None };
            self.log_in(run, "load", detail, missed.map(Remark::Misses));
            value
        })
    }

    /// Completes the operation as a store that replaced `old` by `new`.
    pub fn store(self, format: Format, old: u64, new: u64, order: Ordering) {
        self.conflicts_with_reads();
        self.join_seq_cst_order(order);
        with(|run| {
            run.objects[self.object].history.catch_up(old);
            let lost = self.unseen_step(run).filter(|_| old != new).map(Remark::Overwrites);
            let detail = Detail::Memory { format, order, read: None, wrote: Some(new) };
            let step = self.log_in(run, "store", detail, lost);
            self.write(run, Store::new(new, Clock::default(), step), order);
        });
        if old != new {
            self.changed();
        }
    }

    /// Completes the operation as a read-modify-write that replaced `old` by `new`.
    pub fn update(self, verb: &'static str, format: Format, old: u64, new: u64, order: Ordering) {
        let is_inert = is_inert(old, new, order);
        if !is_inert {
            self.conflicts_with_reads();
        }
        self.join_seq_cst_order(order);
        with(|run| {
            let newest = run.objects[self.object].history.catch_up(old);
            self.read(run, newest, order);
            let detail = Detail::Memory { format, order, read: Some(old), wrote: Some(new) };
            let step = self.log_in(run, verb, detail, None);
            if is_inert {
                run.writes += 1;
                return;
            }
            // Unlike a store, it continues the release sequence that it read from.
            let inherited = run.objects[self.object].history.0[newest].publishes;
            self.write(run, Store::new(new, inherited, step), order);
        });
        if old != new {
            self.changed();
        }
    }

    /// Completes the operation as a compare-exchange that failed, having read `found`.
    pub fn failed_update(
        self,
        verb: &'static str,
        format: Format,
        found: u64,
        order: Ordering,
        spuriously: bool,
    ) {
        self.join_seq_cst_order(order);
        with(|run| {
            let newest = run.objects[self.object].history.catch_up(found);
            self.read(run, newest, order);
            let detail = Detail::Memory { format, order, read: Some(found), wrote: None };
            let remark = if spuriously { Remark::FailsSpuriously } else { Remark::Fails };
            self.log_in(run, verb, detail, Some(remark));
        });
    }

    /// Whether a weak compare-exchange that found the expected value fails all the same.
    pub(crate) fn fails_spuriously(&self, old: u64, new: u64, order: Ordering) -> bool {
        if !is_inert(old, new, order) {
            self.conflicts_with_reads();
        }
        self.conflicts_with_fences();
        self.is_scheduled() && spurious_event()
    }

    /// Everything so far in this thread happens before whatever acquires the returned time.
    pub(crate) fn now(&self) -> Clock {
        with(|run| run.me().view.now)
    }

    pub(crate) fn acquire(&self, released: &Clock) {
        with(|run| run.me().view.now.join(released));
    }

    /// Passes on what this thread has done, and learns what earlier callers had done.
    pub(crate) fn synchronise(&self, order: Ordering) {
        with(|run| {
            let (view, object) =
                (&mut run.threads[run.current].view, &mut run.objects[self.object]);
            if acquires(order) {
                view.now.join(&object.released);
            }
            if releases(order) {
                object.released.join(&view.now);
            }
        });
    }

    fn join_seq_cst_order(&self, order: Ordering) {
        if order == SeqCst {
            self.conflicts_with_fences();
        }
    }

    fn stores_to_read(&self, run: &mut Execution, newest: u64, order: Ordering) -> Vec<usize> {
        let newest = run.objects[self.object].history.catch_up(newest);
        if !self.is_scheduled() || !run.search.rules.stale_reads {
            return vec![newest];
        }
        let mut time = run.me().view.now;
        if order == SeqCst {
            // It cannot miss an earlier `SeqCst` store or fence. It can miss any other store.
            time.join(&run.fenced);
            time.0[SEQ_CST] = run.seq_cst_stores;
        }
        // A suspension fixes the order of the threads, so no load can be made earlier instead.
        let (past, is_fixed) = (run.me().past.before_this_step, run.suspension.is_some());
        let must_precede =
            |store: &Store| is_fixed || store.seen_at[store.writer] <= past.0[store.writer];
        let mut visible = run.objects[self.object].history.worth_reading_at(&time, must_precede);
        let patience = run.search.allowance.patience;
        if !run.me().spin.may_read_stale(self.site, self.object, patience) {
            visible.truncate(1);
        }
        visible
    }

    /// The newest write, if this thread looked at the atomic before it and not since.
    fn unseen_step(&self, run: &Execution) -> Option<usize> {
        let (newest, older) = run.objects[self.object].history.0.split_last()?;
        let was_seen = |store: &Store| store.seen_at[run.current] != u32::MAX;
        newest.step.filter(|_| !was_seen(newest) && older.iter().any(was_seen))
    }

    fn read(&self, run: &mut Execution, index: usize, order: Ordering) -> u64 {
        let view = &mut run.threads[run.current].view;
        let store = &mut run.objects[self.object].history.0[index];
        store.seen_at[run.current] = store.seen_at[run.current].min(view.now.0[run.current]);
        let learner = if acquires(order) { &mut view.now } else { &mut view.acquirable };
        learner.join(&store.publishes);
        store.value
    }

    fn write(&self, run: &mut Execution, mut store: Store, order: Ordering) {
        let view = &run.threads[run.current].view;
        store.publishes.join(if releases(order) { &view.now } else { &view.fenced });
        store.seen_at[run.current] = view.now.0[run.current];
        store.writer = run.current;
        run.writes += 1;
        if order == SeqCst {
            run.seq_cst_stores += 1;
            store.seen_at[SEQ_CST] = run.seq_cst_stores;
        }
        run.objects[self.object].history.0.push(store);
    }
}

#[track_caller]
pub(crate) fn fence(order: Ordering) {
    assert!(order != Relaxed, "there is no such thing as a relaxed fence");
    // Weaker fences touch only their own thread's view, so they need no scheduling.
    if order == SeqCst {
        let access = Access::begin_on(Execution::FENCES);
        access.conflicts_with_reads();
        with(|run| {
            if let Some(step) = access.log_in(run, "fence", Detail::None, None) {
                run.steps[step].object = None;
            }
        });
    }
    with(|run| {
        let view = &mut run.threads[run.current].view;
        if acquires(order) {
            view.now.join(&view.acquirable);
        }
        if order == SeqCst {
            view.now.join(&run.fenced);
            view.now.0[SEQ_CST] = run.seq_cst_stores;
            run.fenced = view.now;
        }
        if releases(order) {
            view.fenced = view.now;
        }
    });
}
