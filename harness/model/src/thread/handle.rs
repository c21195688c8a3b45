//! A thread's identity, and parking.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::time::Duration;

use crate::engine::{Access, Identity, Remark, spurious_event, with};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct ThreadId(usize);

#[derive(Debug, Clone)]
pub struct Thread(Arc<Parker>);

#[derive(Debug)]
#[repr(C)]
struct Parker {
    identity: Identity,
    id: ThreadId,
    token: AtomicBool,
}

impl Thread {
    pub(super) fn of(id: usize) -> Self {
        let token = AtomicBool::new(false);
        let new = || Self(Arc::new(Parker { identity: Identity::new(), id: ThreadId(id), token }));
        with(|run| run.threads[id].identity.get_or_insert_with(new).clone())
    }

    pub fn id(&self) -> ThreadId {
        self.0.id
    }

    pub fn name(&self) -> Option<&str> {
        None
    }

    #[track_caller]
    pub fn unpark(&self) {
        let access = self.begin();
        self.0.token.store(true, Relaxed);
        access.synchronise(Release);
        access.log("unpark", None);
        access.changed();
        access.wake_all();
    }

    #[track_caller]
    fn begin(&self) -> Access {
        let access = Access::begin(&self.0.identity);
        access.conflicts_with_reads();
        access
    }

    #[track_caller]
    fn park(&self, may_time_out: bool) {
        loop {
            let access = self.begin();
            if self.0.token.swap(false, Relaxed) {
                return access.synchronise(Acquire);
            }
            access.log("park", Some(Remark::Waits));
            if may_time_out {
                if access.wait_or_time_out() {
                    return;
                }
            } else if spurious_event() {
                return;
            } else {
                access.wait();
            }
        }
    }
}

pub fn current() -> Thread {
    Thread::of(with(|run| run.current))
}

#[track_caller]
pub fn park() {
    current().park(false);
}

#[track_caller]
pub fn park_timeout(_timeout: Duration) {
    current().park(true);
}
