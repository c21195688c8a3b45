//! The state of the execution in progress. All of its threads are coroutines on one real thread.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use super::chase::Chase;
use super::explorer::Search;
use super::gates::Gates;
use super::memory::{Clock, History};
use super::precedence::Accesses;
use super::replay::{Move, Replay};
use super::statics::Statics;
use super::threads::{Suspension, Thread};
use super::trail::Trail;
use super::{Detail, Step};
use crate::raw::LockState;

/// An index into [`Execution::objects`].
pub(crate) type ObjectId = usize;

/// What the model knows about one atomic, lock or channel.
#[derive(Default)]
pub(crate) struct Object {
    pub(super) gates: Option<Rc<Gates>>,
    pub(super) history: History,
    pub(super) accesses: Accesses,
    pub lock: LockState,
    /// Everything that happened before a release of this object.
    pub released: Clock,
}

pub(crate) struct Execution {
    pub(super) search: Search,
    pub threads: Vec<Thread>,
    pub current: usize,
    pub objects: Vec<Object>,
    pub(super) by_address: HashMap<usize, ObjectId>,
    /// How many objects have been touched while several threads were running.
    pub(super) shared_objects: usize,
    pub steps: Vec<Step>,
    /// The latest panic's description, and how many steps came before it.
    pub(super) last_panic: Option<(String, usize)>,
    pub(super) suspension: Option<Suspension>,
    pub(super) chase: Option<Chase>,
    /// Everything that happened before some `SeqCst` fence.
    pub(super) fenced: Clock,
    pub(super) seq_cst_stores: u32,
    /// How many times any atomic has been written to.
    pub writes: u64,
    pub(super) operations_alone: u32,
    pub(super) replay: Replay,
    pub(super) trail: Trail,
    pub(super) statics: Statics,
}

thread_local! {
    pub(super) static EXECUTION: RefCell<Option<Execution>> = const { RefCell::new(None) };
}

/// Borrows the execution. `action` must not let another thread run, nor run code under test.
pub(crate) fn with<T>(action: impl FnOnce(&mut Execution) -> T) -> T {
    EXECUTION.with_borrow_mut(|execution| {
        action(execution.as_mut().expect("modelled code runs only inside `model::check`"))
    })
}

/// [`with`], for destructors and hooks, which also run when there is no execution.
pub(super) fn if_running<T>(action: impl FnOnce(&mut Execution) -> T) -> Option<T> {
    let borrow =
        |cell: &RefCell<Option<Execution>>| cell.try_borrow_mut().ok()?.as_mut().map(action);
    EXECUTION.try_with(borrow).ok()?
}

impl Execution {
    /// Stands for the one order of all `SeqCst` fences.
    pub(super) const FENCES: ObjectId = 0;

    pub(super) fn new(search: Search, replay: Replay) -> Self {
        Self {
            search,
            threads: Vec::new(),
            current: 0,
            objects: vec![Object::default()],
            by_address: HashMap::new(),
            shared_objects: 0,
            steps: Vec::new(),
            last_panic: None,
            suspension: None,
            chase: None,
            fenced: Clock::default(),
            seq_cst_stores: 0,
            writes: 0,
            operations_alone: 0,
            replay,
            trail: Trail::default(),
            statics: Statics::default(),
        }
    }

    pub fn me(&mut self) -> &mut Thread {
        &mut self.threads[self.current]
    }

    /// Whether only the check's own thread exists. Its work then needs no scheduling, so a set-up
    /// or a final assertion may be as long as it likes.
    pub(super) fn is_alone(&self) -> bool {
        self.threads[1..].iter().all(|thread| thread.joined)
    }

    pub(super) fn object_at(&mut self, address: usize) -> ObjectId {
        *self.by_address.entry(address).or_insert_with(|| {
            self.objects.push(Object::default());
            self.objects.len() - 1
        })
    }

    /// Notes that `thread` is running, after a call that may have let others run.
    pub(super) fn resume(&mut self, thread: usize) {
        if self.current != thread {
            self.current = thread;
            self.replay.record(Move::Resume(thread));
        }
    }

    pub(super) fn note(&mut self, text: String) {
        self.steps.push(Step {
            thread: self.current,
            site: None,
            object: None,
            verb: "",
            detail: Detail::Note(text),
            remark: None,
        });
    }
}
