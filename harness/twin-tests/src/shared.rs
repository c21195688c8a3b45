//! Ordinary concurrent Rust, which knows nothing of the model.

use std::cell::Cell;
use std::sync::Arc;
use std::sync::atomic::Ordering::{Relaxed, SeqCst};
use std::sync::atomic::{AtomicBool, AtomicPtr, AtomicU8, AtomicU64, AtomicUsize, fence};

use arc_swap::ArcSwap;
use crossbeam_utils::CachePadded;
use crossbeam_utils::sync::ShardedLock;
use parking_lot::{
    Condvar, Mutex, RecursiveRwLock, ReentrantMutex, RwLock, RwLockUpgradableReadGuard,
    RwLockWriteGuard,
};

const _: () = {
    assert!(size_of::<[AtomicU64; 8]>() == 64 && align_of::<AtomicU64>() == 8);
    assert!(size_of::<AtomicU8>() == 1 && size_of::<AtomicBool>() == 1);
    assert!(size_of::<AtomicPtr<u8>>() == size_of::<usize>());
    assert!(size_of::<ArcSwap<u8>>() == size_of::<usize>());
    assert!(size_of::<Mutex<()>>() == 1 && size_of::<RwLock<()>>() == size_of::<usize>());
};

static NEXT_STRIPE: AtomicUsize = AtomicUsize::new(0);

thread_local! {
    static STRIPE: usize = NEXT_STRIPE.fetch_add(1, Relaxed);
    static ADDED: Cell<u64> = const { Cell::new(0) };
}

/// A counter for two threads that is right only if each has its own thread-locals.
#[derive(Default)]
pub struct Striped([CachePadded<AtomicU64>; 2]);

impl Striped {
    /// Adds one.
    pub fn add(&self) {
        ADDED.set(ADDED.get() + 1);
        self.0[STRIPE.with(|stripe| *stripe)].store(ADDED.get(), Relaxed);
    }

    /// The sum of both threads' additions.
    pub fn total(&self) -> u64 {
        self.0.iter().map(|stripe| stripe.load(Relaxed)).sum()
    }
}

/// Adds one with a lost update, by way of `core`.
pub fn add_carelessly(counter: &core::sync::atomic::AtomicU64) {
    counter.store(counter.load(Relaxed) + 1, Relaxed);
}

/// Counters behind arc-swap and parking_lot.
#[derive(Default)]
pub struct Counters {
    swapped: ArcSwap<u64>,
    locked: RwLock<u64>,
    signalled: (Mutex<bool>, Condvar),
}

impl Counters {
    /// Adds one to the swapped counter, safely or not.
    pub fn add_by_swapping(&self, safely: bool) {
        if safely {
            self.swapped.rcu(|count| **count + 1);
        } else {
            self.swapped.store(Arc::new(**self.swapped.load() + 1));
        }
    }

    /// Adds one to the locked counter, and returns what a reader then sees.
    pub fn add_by_upgrading(&self) -> u64 {
        let guard = self.locked.upgradable_read();
        let next = *guard + 1;
        let mut guard = RwLockUpgradableReadGuard::upgrade(guard);
        *guard = next;
        *RwLockWriteGuard::downgrade(guard)
    }

    /// The swapped and the locked counter.
    pub fn totals(&self) -> (u64, u64) {
        (**self.swapped.load(), *self.locked.read())
    }

    /// Waits for [`signal`](Self::signal) with no loop, which parking_lot allows.
    pub fn wait(&self) -> bool {
        let mut is_set = self.signalled.0.lock();
        if !*is_set {
            self.signalled.1.wait(&mut is_set);
        }
        *is_set
    }

    /// Ends a [`wait`](Self::wait).
    pub fn signal(&self) {
        *self.signalled.0.lock() = true;
        self.signalled.1.notify_all();
    }
}

/// Locks that a thread takes again while it holds them.
#[derive(Default)]
pub struct Nested {
    sharded: ShardedLock<u64>,
    recursive: RecursiveRwLock<u64>,
    reentrant: ReentrantMutex<Cell<u64>>,
}

impl Nested {
    /// Takes a read lock twice, on the lock that allows it or on the other.
    pub fn read_twice(&self, safely: bool) -> u64 {
        if safely {
            *self.recursive.read() + *self.recursive.read()
        } else {
            *self.sharded.read().unwrap() + *self.sharded.read().unwrap()
        }
    }

    /// Adds one under each of those locks.
    pub fn write(&self) {
        *self.recursive.write() += 1;
        *self.sharded.write().unwrap() += 1;
    }

    /// Reads under the mutex, and writes one more under the same mutex again. Returns what it read.
    pub fn add_reentrantly(&self) -> u64 {
        let outer = self.reentrant.lock();
        let next = outer.get() + 1;
        // A step, at which the model would let in a thread that the mutex did not keep out.
        fence(SeqCst);
        self.reentrant.lock().replace(next)
    }
}
