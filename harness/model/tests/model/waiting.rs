//! Locks, spinning, sleeping and budgets: right code passes, and wrong code gets the right name.

use std::hash::{BuildHasher, RandomState};
use std::panic::catch_unwind;
use std::time::Duration;

use model::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use model::sync::atomic::{AtomicBool, AtomicU8};
use model::sync::{Arc, Barrier, Condvar, LazyLock, Mutex, OnceLock, RwLock, mpsc};
use model::{Fault, Model, race, race3, thread, while_suspended};

use crate::{failure, outcomes};

/// Two threads that add one, by a load and a store, under a home-made lock.
fn count_under(lock: fn(&AtomicBool) -> bool, unlock: fn(&AtomicBool)) {
    let (locked, count) = (AtomicBool::new(false), AtomicU8::new(0));
    let add = || {
        if lock(&locked) {
            count.store(count.load(Relaxed) + 1, Relaxed);
            unlock(&locked);
        }
    };
    race(("", add), ("", add));
    assert_eq!(count.load(Relaxed), 2);
}

fn spin(locked: &AtomicBool) -> bool {
    while locked.swap(true, Acquire) {}
    true
}

fn unlock(locked: &AtomicBool) {
    locked.store(false, Release);
}

#[test]
fn a_right_spinlock_passes_with_or_without_hints() {
    let politely = |locked: &AtomicBool| {
        while locked.compare_exchange_weak(false, true, Acquire, Relaxed).is_err() {
            while locked.load(Relaxed) {
                thread::yield_now();
            }
        }
        true
    };
    model::check(|| count_under(spin, unlock));
    model::check(|| count_under(politely, unlock));
}

#[test]
fn wrong_spinlocks_are_told_apart() {
    let fault = |lock, unlock| failure(|| count_under(lock, unlock)).fault;
    assert_eq!(fault(spin, |locked| locked.store(false, Relaxed)), Fault::Ordering);
    assert_eq!(fault(spin, |_| ()), Fault::EndlessSpin);
    assert_eq!(
        fault(|locked| (0..200).any(|_| !locked.swap(true, Acquire)), unlock),
        Fault::Interleaving
    );
    assert_eq!(
        fault(|locked| (0..50_000).any(|_| !locked.swap(true, Acquire)), unlock),
        Fault::Interleaving
    );
}

#[test]
fn a_wait_with_a_limit_costs_few_schedules() {
    let schedules = Model::default().run(&|| {
        let lock = Mutex::new(());
        let visit =
            ("", || drop((0..100).find_map(|_| lock.try_lock().ok()).ok_or_else(|| lock.lock())));
        race3(visit, visit, visit);
    });
    assert!(schedules.as_ref().is_ok_and(|&count| count < 2_000), "{schedules:?}");
}

#[test]
fn polling_under_a_lock_or_on_an_arcs_count_passes() {
    let seen = outcomes(|| {
        let (flag, shared) = (Mutex::new(false), Arc::new(7));
        let other = Arc::clone(&shared);
        let poll = || {
            while !*flag.lock().unwrap() {}
            while Arc::strong_count(&shared) > 1 {
                thread::yield_now();
            }
        };
        race(("", poll), ("", || (*flag.lock().unwrap() = true, drop(other))));
        Arc::into_inner(shared)
    });
    assert_eq!(seen, [Some(7)].into());
}

#[test]
fn a_weak_exchange_must_be_retried() {
    let once = failure(|| {
        let x = AtomicU8::new(0);
        let (result, ()) =
            race(("", || x.compare_exchange_weak(0, 1, Relaxed, Relaxed)), ("", || ()));
        assert!(result.is_ok());
    });
    assert_eq!(once.fault, Fault::Spurious);
}

#[test]
fn locks_taken_in_opposite_orders_deadlock() {
    let crossed = failure(|| {
        let (a, b) = (Mutex::new(()), Mutex::new(()));
        race(("", || drop((a.lock(), b.lock()))), ("", || drop((b.lock(), a.lock()))));
    });
    assert_eq!(crossed.fault, Fault::Deadlock);
}

#[test]
fn a_second_read_lock_deadlocks_behind_a_waiting_writer() {
    let nested = failure(|| {
        let lock = RwLock::new(());
        race(("", || drop((lock.read(), lock.read()))), ("", || drop(lock.write())));
    });
    assert_eq!(nested.fault, Fault::Deadlock);
}

#[test]
fn a_failed_assertion_under_a_guard_is_reported() {
    let held = failure(|| {
        let lock = Mutex::new(0);
        race(("", || assert_eq!(*lock.lock().unwrap(), 0)), ("", || *lock.lock().unwrap() = 1));
    });
    assert_eq!(held.fault, Fault::Sequential);
}

#[test]
fn finding_a_lock_taken_is_a_race() {
    let refused = failure(|| {
        let lock = Mutex::new(());
        race(("", || drop(lock.lock())), ("", || assert!(lock.try_lock().is_ok())));
    });
    assert_eq!(refused.fault, Fault::Interleaving);
}

#[test]
fn a_caught_panic_unlocks_and_poisons() {
    let seen = outcomes(|| {
        let lock = Mutex::new(());
        let fail = || catch_unwind(|| lock.lock().map(|_guard| panic!("on purpose"))).is_err();
        race(("", fail), ("", || lock.lock().is_err()))
    });
    assert_eq!(seen, [(true, false), (true, true)].into());
}

#[test]
fn progress_is_required_at_every_step_of_the_suspended_thread() {
    let spinning = failure(|| {
        let locked = AtomicBool::new(false);
        let pass_through = || (spin(&locked), unlock(&locked));
        while_suspended(("", pass_through), ("", pass_through));
    });
    let with = |second: fn(&RwLock<()>)| {
        Model::default().run(&|| {
            let lock = RwLock::new(());
            while_suspended(("", || drop(lock.read())), ("", || second(&lock)));
        })
    };
    assert_eq!(spinning.fault, Fault::Blocked);
    assert_eq!(with(|lock| drop(lock.write())).unwrap_err().fault, Fault::Blocked);
    assert!(with(|lock| drop(lock.read())).is_ok());
}

#[test]
fn a_condition_must_be_checked_before_and_after_waiting() {
    let with = |wait: fn(&Mutex<bool>, &Condvar) -> bool| {
        let result = Model::default().run(&|| {
            let (ready, changed) = (Mutex::new(false), Condvar::new());
            let signal = || (*ready.lock().unwrap() = true, changed.notify_one());
            assert!(race(("", || wait(&ready, &changed)), ("", signal)).0);
        });
        result.err().map(|failure| failure.fault)
    };
    let in_a_loop =
        with(|ready, changed| *changed.wait_while(ready.lock().unwrap(), |it| !*it).unwrap());
    let blindly = with(|ready, changed| *changed.wait(ready.lock().unwrap()).unwrap());
    let once = with(|ready, changed| {
        let guard = ready.lock().unwrap();
        *guard || *changed.wait(guard).unwrap()
    });
    assert_eq!((in_a_loop, blindly, once), (None, Some(Fault::Deadlock), Some(Fault::Spurious)));
}

#[test]
fn channels_deliver_in_order_and_publish_what_came_before() {
    for bound in [0, 1, 5] {
        let seen = outcomes(|| {
            let (sender, receiver) = mpsc::sync_channel(bound);
            let data = Arc::new(AtomicU8::new(0));
            let theirs = Arc::clone(&data);
            let worker = thread::spawn(move || {
                theirs.store(9, Relaxed);
                (1..=2).for_each(|message| sender.send(message).unwrap());
            });
            let received: Vec<_> = receiver.iter().map(|n| n + data.load(Relaxed)).collect();
            worker.join().unwrap();
            received
        });
        assert_eq!(seen, [vec![10, 11]].into());
    }
}

#[test]
fn a_timed_wait_may_or_may_not_time_out() {
    let seen = outcomes(|| {
        let (sender, receiver) = mpsc::channel();
        let wait = move || receiver.recv_timeout(Duration::MAX).is_ok();
        race(("", wait), ("", || sender.send(()))).0
    });
    assert_eq!(seen, [false, true].into());
}

#[test]
fn barriers_and_parking_publish_what_came_before() {
    let seen = outcomes(|| {
        let (data, barrier, done) = (AtomicU8::new(0), Barrier::new(2), AtomicBool::new(false));
        let main = thread::current();
        thread::scope(|scope| {
            scope.spawn(|| {
                (data.store(1, Relaxed), barrier.wait(), done.store(true, Relaxed), main.unpark())
            });
            let after_barrier = (barrier.wait(), data.load(Relaxed)).1;
            while !done.load(Relaxed) {
                thread::park();
            }
            after_barrier
        })
    });
    assert_eq!(seen, [1].into());
}

#[test]
fn a_once_lock_has_one_winner_whom_everybody_sees() {
    let seen = outcomes(|| {
        let cell = OnceLock::new();
        let init = |value| {
            ("", {
                let cell = &cell;
                move || *cell.get_or_init(|| value)
            })
        };
        race3(init(1), init(2), init(3))
    });
    assert_eq!(seen, [(1, 1, 1), (2, 2, 2), (3, 3, 3)].into());
}

#[test]
fn statics_start_afresh_in_every_schedule() {
    static TICKETS: AtomicU8 = AtomicU8::new(0);
    static LOG: LazyLock<Mutex<Vec<u8>>> = LazyLock::new(Mutex::default);
    let seen = outcomes(|| {
        let draw = || {
            let ticket = TICKETS.fetch_add(1, Relaxed);
            LOG.lock().unwrap().push(ticket);
        };
        race(("", draw), ("", draw));
        LOG.lock().unwrap().clone()
    });
    assert_eq!(seen, [vec![0, 1], vec![1, 0]].into());
}

#[test]
fn a_large_local_fits_the_stack() {
    let sum = || std::hint::black_box([1u8; 300_000]).len();
    assert_eq!(
        outcomes(|| (sum(), race(("", sum), ("", sum)))),
        [(300_000, (300_000, 300_000))].into()
    );
}

#[test]
fn a_search_that_cannot_be_completed_is_never_a_pass() {
    let too_many = Model { max_schedules: 5, ..Model::default() }.run(&|| {
        let x = AtomicU8::new(0);
        let add = || (0..3).for_each(|_| _ = x.fetch_add(1, Relaxed));
        race(("", add), ("", add));
    });
    let too_long = failure(|| {
        let x = AtomicU8::new(0);
        race(
            ("", || {
                loop {
                    x.fetch_add(1, Relaxed);
                }
            }),
            ("", || ()),
        );
    });
    let random = failure(|| {
        let (words, hasher) = (<[AtomicU8; 2]>::default(), RandomState::new());
        let scatter = || {
            (0..40)
                .for_each(|key| _ = words[hasher.hash_one(key) as usize % 2].fetch_add(1, Relaxed))
        };
        race(("", scatter), ("", scatter));
    });
    for failure in [too_many.unwrap_err(), too_long] {
        assert_eq!(failure.fault, Fault::Inconclusive, "{failure}");
    }
    assert!(random.to_string().contains("random seed"), "{random}");
}
