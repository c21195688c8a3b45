//! Scenes that a check directs: `chase` and `settle`.

use model::sync::Mutex;
use model::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use model::sync::atomic::{AtomicBool, AtomicU32};
use model::{Fault, chase, race3, settle};

use crate::{failure, outcomes};

/// Whether a compare-exchange loop of at most `tries` gets through while a rival counts.
fn gets_through(tries: usize) -> bool {
    let count = AtomicU32::new(0);
    let attempt = |_| {
        let old = count.load(Relaxed);
        count.compare_exchange(old, old + 1, Relaxed, Relaxed).is_ok()
    };
    chase(("", || (0..tries).any(attempt)), ("", |_| _ = count.fetch_add(1, Relaxed)))
}

#[test]
fn a_loop_that_gives_up_is_caught_and_one_that_persists_is_not() {
    let bounded = failure(|| assert!(gets_through(5_000)));
    assert_eq!(bounded.fault, Fault::Interleaving);
    assert!(bounded.to_string().contains("and so on, for 10000 steps in all"), "{bounded}");
    assert_eq!(outcomes(|| gets_through(usize::MAX)), [true].into());
}

#[test]
fn the_quarry_goes_on_while_its_lock_keeps_the_rival_out() {
    let seen = outcomes(|| {
        let (mutex, spinlock, count) = (Mutex::new(()), AtomicBool::new(false), AtomicU32::new(0));
        let under_spinlock = |work: &dyn Fn() -> u32| {
            while spinlock.swap(true, Acquire) {}
            (work(), spinlock.store(false, Release)).0
        };
        let drift = || count.load(Relaxed).abs_diff(count.load(Relaxed));
        let add = || count.fetch_add(1, Relaxed);
        chase(
            ("", || (under_spinlock(&drift), mutex.lock().map(|_guard| drift()).unwrap(), drift())),
            ("", |_| _ = under_spinlock(&|| mutex.lock().map(|_guard| add()).unwrap())),
        )
    });
    assert!(matches!(Vec::from_iter(seen)[..], [(0, 0, 1..)]));
}

#[test]
fn the_rival_can_tell_what_the_next_step_touches() {
    let seen = outcomes(|| {
        let (words, mut meetings) = (<[AtomicU32; 2]>::default(), Vec::new());
        chase(
            ("", || [0, 1, 1, 0].map(|index| words[index].load(Relaxed))),
            ("", |next| meetings.push(next.meets(|| _ = words[1].load(Relaxed)))),
        );
        meetings
    });
    assert_eq!(seen, [vec![false, true, true, false]].into());
}

#[test]
fn a_thread_that_settles_goes_on_once_the_others_wait() {
    let seen = outcomes(|| {
        let (door, arrivals) = (Mutex::new(()), AtomicU32::new(0));
        let hold_the_door = || {
            let _guard = door.lock();
            settle();
            settle();
            arrivals.load(Relaxed)
        };
        let arrive = ("", || {
            settle();
            (arrivals.fetch_add(1, Relaxed), drop(door.lock())).0
        });
        race3(("", hold_the_door), arrive, arrive)
    });
    assert!(seen.is_superset(&[(2, 0, 1), (2, 1, 0)].into()), "{seen:?}");
    assert!(seen.iter().all(|&(_, first, second)| first + second == 1));
}
