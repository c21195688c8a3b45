//! The classic tests of a memory model, and the cases that loom alone gets wrong.

use model::race;
use model::sync::atomic::Ordering::{self, AcqRel, Acquire, Relaxed, Release, SeqCst};
use model::sync::atomic::{AtomicU8, fence};

use crate::outcomes;

fn two_atomics() -> (AtomicU8, AtomicU8) {
    Default::default()
}

/// Whether a reader can see the flag and still miss the data.
fn message_can_be_missed(publish: fn(&AtomicU8), receive: fn(&AtomicU8) -> u8) -> bool {
    let seen = outcomes(|| {
        let (data, flag) = two_atomics();
        let write = || {
            data.store(1, Relaxed);
            publish(&flag);
        };
        race(("", write), ("", || (receive(&flag), data.load(Relaxed)))).1
    });
    assert!(seen.contains(&(1, 1)));
    seen.contains(&(1, 0))
}

#[test]
fn a_message_needs_both_a_release_and_an_acquire() {
    assert!(message_can_be_missed(|flag| flag.store(1, Relaxed), |flag| flag.load(Relaxed)));
    assert!(message_can_be_missed(|flag| flag.store(1, SeqCst), |flag| flag.load(Relaxed)));
    assert!(message_can_be_missed(|flag| flag.store(1, Relaxed), |flag| flag.load(SeqCst)));
    assert!(!message_can_be_missed(|flag| flag.store(1, Release), |flag| flag.load(Acquire)));
}

#[test]
fn fences_can_stand_in_for_either_half() {
    let publish = |flag: &AtomicU8| {
        fence(Release);
        flag.store(1, Relaxed);
    };
    let receive = |flag: &AtomicU8| (flag.load(Relaxed), fence(Acquire)).0;
    let too_early = |flag: &AtomicU8| (fence(Acquire), flag.load(Relaxed)).1;
    assert!(!message_can_be_missed(publish, receive));
    assert!(!message_can_be_missed(publish, |flag| flag.load(Acquire)));
    assert!(message_can_be_missed(publish, too_early));
}

#[test]
fn an_update_continues_a_release_sequence_and_a_store_ends_it() {
    let by_update = |flag: &AtomicU8| {
        flag.store(2, Release);
        flag.fetch_sub(1, Relaxed);
    };
    let by_store = |flag: &AtomicU8| {
        flag.store(2, Release);
        flag.store(1, Relaxed);
    };
    assert!(!message_can_be_missed(by_update, |flag| flag.load(Acquire)));
    assert!(message_can_be_missed(by_store, |flag| flag.load(Acquire)));
}

#[test]
fn an_update_that_changes_nothing_can_still_publish() {
    let message_can_be_missed = |publish: fn(&AtomicU8)| {
        let seen = outcomes(|| {
            let ((data, flag), is_sent) = (two_atomics(), AtomicU8::new(0));
            let write = || {
                data.store(1, Relaxed);
                publish(&flag);
                is_sent.store(1, Relaxed);
            };
            let read = || (is_sent.load(Relaxed), flag.fetch_or(0, Acquire), data.load(Relaxed));
            race(("", write), ("", read)).1
        });
        seen.contains(&(1, 0, 0))
    };
    assert!(message_can_be_missed(|flag| _ = flag.fetch_or(0, Relaxed)));
    assert!(!message_can_be_missed(|flag| _ = flag.fetch_or(0, Release)));
}

/// A store's ordering, the fence after it, and a load's ordering.
type Side = (Ordering, Option<Ordering>, Ordering);

/// Whether each of two threads can miss the other's store.
fn stores_can_be_buffered(left: Side, right: Side) -> bool {
    let side = |(store, barrier, load): Side, ours: &AtomicU8, theirs: &AtomicU8| {
        ours.store(1, store);
        barrier.into_iter().for_each(fence);
        theirs.load(load)
    };
    let program = || {
        let (x, y) = two_atomics();
        race(("", || side(left, &x, &y)), ("", || side(right, &y, &x)))
    };
    outcomes(program).contains(&(0, 0))
}

#[test]
fn only_seq_cst_on_both_sides_forbids_store_buffering() {
    let (accesses, fenced) = ((SeqCst, None, SeqCst), (Relaxed, Some(SeqCst), Relaxed));
    assert!(!stores_can_be_buffered(accesses, accesses));
    assert!(!stores_can_be_buffered(fenced, fenced));
    assert!(!stores_can_be_buffered(accesses, fenced));
    assert!(!stores_can_be_buffered(fenced, accesses));
    assert!(stores_can_be_buffered(accesses, (Release, None, SeqCst)));
    assert!(stores_can_be_buffered(accesses, (SeqCst, None, Acquire)));
    assert!(stores_can_be_buffered(fenced, (Relaxed, Some(AcqRel), Relaxed)));
}

#[test]
fn one_atomic_never_goes_back_in_time_however_long_its_history() {
    let seen = outcomes(|| {
        let x = AtomicU8::new(0);
        let count = || (1..=9).for_each(|value| x.store(value, Relaxed));
        race(("", count), ("", || (x.load(Relaxed), x.load(Relaxed)))).1
    });
    let expected = (0..=9).flat_map(|first| (first..=9).map(move |second| (first, second)));
    assert_eq!(seen, expected.collect());
}

#[test]
fn a_load_is_not_hidden_by_another_threads_load_and_store() {
    let seen = outcomes(|| {
        let x = AtomicU8::new(0);
        race(("", || x.load(SeqCst)), ("", || x.store(x.load(SeqCst) + 1, SeqCst))).0
    });
    assert_eq!(seen, [0, 1].into());
}

#[test]
fn a_store_never_lands_inside_an_update() {
    let seen = outcomes(|| {
        let x = AtomicU8::new(0);
        let ((), old) = race(("", || x.store(4, Relaxed)), ("", || x.fetch_or(1, Relaxed)));
        (old, x.load(Relaxed))
    });
    assert_eq!(seen, [(0, 4), (4, 5)].into());
}

#[test]
fn a_write_can_land_between_any_two_turns_of_a_finite_loop() {
    let seen = outcomes(|| {
        let x = AtomicU8::new(0);
        let count = || (0..12).map(|_| x.load(SeqCst)).sum::<u8>();
        race(("", count), ("", || x.store(1, SeqCst))).0
    });
    assert_eq!(seen, (0..=12).collect());
}
