//! Channels.

use std::collections::VecDeque;
use std::sync::atomic::Ordering::{AcqRel, Acquire, Release};
pub use std::sync::mpsc::{RecvError, RecvTimeoutError, SendError, TryRecvError, TrySendError};
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Duration;
use std::{fmt, iter, mem};

use crate::engine::{Access, Identity, Remark};

pub fn channel<T>() -> (Sender<T>, Receiver<T>) {
    let (SyncSender(sender), receiver) = sync_channel(usize::MAX);
    (sender, receiver)
}

pub fn sync_channel<T>(bound: usize) -> (SyncSender<T>, Receiver<T>) {
    let state = State { queue: VecDeque::new(), senders: 1, receiver: Listener::Busy };
    let channel = Arc::new(Channel { identity: Identity::new(), bound, state: Mutex::new(state) });
    (SyncSender(Sender(Arc::clone(&channel))), Receiver(channel))
}

#[repr(C)]
struct Channel<T> {
    identity: Identity,
    bound: usize,
    state: Mutex<State<T>>,
}

struct State<T> {
    queue: VecDeque<T>,
    senders: usize,
    receiver: Listener,
}

#[derive(PartialEq)]
enum Listener {
    Busy,
    /// Asleep in `recv`, which is when a channel with no buffer accepts a message.
    Waiting,
    Gone,
}

impl<T> Channel<T> {
    #[track_caller]
    fn begin(&self) -> Access {
        let access = Access::begin(&self.identity);
        access.conflicts_with_reads();
        access
    }

    fn state(&self) -> MutexGuard<'_, State<T>> {
        self.state.lock().expect("nothing panics under this lock")
    }

    fn offer(&self, access: &Access, message: T) -> Result<(), TrySendError<T>> {
        let mut state = self.state();
        let room = self.bound.max((state.receiver == Listener::Waiting).into());
        if state.receiver == Listener::Gone {
            Err(TrySendError::Disconnected(message))
        } else if state.queue.len() >= room {
            Err(TrySendError::Full(message))
        } else {
            state.queue.push_back(message);
            // A sender that needed room also learns that the receiver made it.
            access.synchronise(if self.bound == usize::MAX { Release } else { AcqRel });
            announce(access, "send");
            Ok(())
        }
    }

    fn take(&self, access: &Access) -> Result<T, TryRecvError> {
        let mut state = self.state();
        state.receiver = Listener::Busy;
        if let Some(message) = state.queue.pop_front() {
            access.synchronise(AcqRel);
            announce(access, "receive");
            Ok(message)
        } else if state.senders == 0 {
            access.synchronise(Acquire);
            Err(TryRecvError::Disconnected)
        } else {
            Err(TryRecvError::Empty)
        }
    }

    #[track_caller]
    fn receive(&self, may_time_out: bool) -> Result<T, RecvTimeoutError> {
        let mut timed_out = false;
        loop {
            let access = self.begin();
            match self.take(&access) {
                Ok(message) => return Ok(message),
                Err(TryRecvError::Disconnected) => return Err(RecvTimeoutError::Disconnected),
                Err(TryRecvError::Empty) if timed_out => return Err(RecvTimeoutError::Timeout),
                Err(TryRecvError::Empty) => self.state().receiver = Listener::Waiting,
            }
            access.log("receive", Some(Remark::Waits));
            access.changed();
            access.wake_all();
            if may_time_out {
                timed_out = access.wait_or_time_out();
            } else {
                access.wait();
            }
        }
    }
}

fn announce(access: &Access, verb: &'static str) {
    access.log(verb, None);
    access.changed();
    access.wake_all();
}

pub struct Sender<T>(Arc<Channel<T>>);

impl<T> Sender<T> {
    #[track_caller]
    pub fn send(&self, mut message: T) -> Result<(), SendError<T>> {
        loop {
            let access = self.0.begin();
            match self.0.offer(&access, message) {
                Ok(()) => return Ok(()),
                Err(TrySendError::Disconnected(back)) => return Err(SendError(back)),
                Err(TrySendError::Full(back)) => message = back,
            }
            access.log("send", Some(Remark::Waits));
            access.wait();
        }
    }
}

impl<T> Clone for Sender<T> {
    fn clone(&self) -> Self {
        self.0.state().senders += 1;
        Self(Arc::clone(&self.0))
    }
}

impl<T> Drop for Sender<T> {
    fn drop(&mut self) {
        let access = self.0.begin();
        self.0.state().senders -= 1;
        access.synchronise(Release);
        announce(&access, "hang up");
    }
}

pub struct SyncSender<T>(Sender<T>);

impl<T> SyncSender<T> {
    #[track_caller]
    pub fn send(&self, message: T) -> Result<(), SendError<T>> {
        self.0.send(message)
    }

    #[track_caller]
    pub fn try_send(&self, message: T) -> Result<(), TrySendError<T>> {
        let channel = &self.0.0;
        let access = channel.begin();
        channel.offer(&access, message).inspect_err(|_| _ = access.log("send", Some(Remark::Fails)))
    }
}

impl<T> Clone for SyncSender<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

pub struct Receiver<T>(Arc<Channel<T>>);

impl<T> Receiver<T> {
    #[track_caller]
    pub fn recv(&self) -> Result<T, RecvError> {
        self.0.receive(false).map_err(|_| RecvError)
    }

    #[track_caller]
    pub fn recv_timeout(&self, _timeout: Duration) -> Result<T, RecvTimeoutError> {
        self.0.receive(true)
    }

    #[track_caller]
    pub fn try_recv(&self) -> Result<T, TryRecvError> {
        let access = self.0.begin();
        self.0.take(&access).inspect_err(|_| _ = access.log("receive", Some(Remark::Fails)))
    }

    pub fn iter(&self) -> impl Iterator<Item = T> {
        iter::from_fn(|| self.recv().ok())
    }

    pub fn try_iter(&self) -> impl Iterator<Item = T> {
        iter::from_fn(|| self.try_recv().ok())
    }
}

impl<T> Drop for Receiver<T> {
    fn drop(&mut self) {
        let access = self.0.begin();
        self.0.state().receiver = Listener::Gone;
        announce(&access, "hang up");
        // Outside the real lock, since dropping a message may take steps of its own.
        let unread = mem::take(&mut self.0.state().queue);
        drop(unread);
    }
}

pub struct IntoIter<T>(Receiver<T>);

impl<T> Iterator for IntoIter<T> {
    type Item = T;

    #[track_caller]
    fn next(&mut self) -> Option<T> {
        self.0.recv().ok()
    }
}

impl<T> IntoIterator for Receiver<T> {
    type Item = T;
    type IntoIter = IntoIter<T>;

    fn into_iter(self) -> IntoIter<T> {
        IntoIter(self)
    }
}

impl<'a, T> IntoIterator for &'a Receiver<T> {
    type Item = T;
    type IntoIter = Box<dyn Iterator<Item = T> + 'a>;

    fn into_iter(self) -> Self::IntoIter {
        Box::new(self.iter())
    }
}

macro_rules! opaque_debug {
    ($($name:ident)*) => {$(
        impl<T> fmt::Debug for $name<T> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.debug_struct(stringify!($name)).finish_non_exhaustive()
            }
        }
    )*};
}

opaque_debug!(Sender SyncSender Receiver);
