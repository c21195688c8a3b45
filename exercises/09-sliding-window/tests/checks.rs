use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use bloom_filter::Params;
use subject::SlidingWindow;
use testkit::{Rate, check, keys};

/// An hourly window of standard filters, as `seen(minute, key)`.
fn hourly() -> impl Fn(u64, &[u8]) -> bool {
    let minutes = Arc::new(AtomicU64::new(0));
    let hands = Arc::clone(&minutes);
    let clock = move || Duration::from_mins(hands.load(Relaxed));
    let params = Params::new(9_586, 7, 9).unwrap();
    let window =
        SlidingWindow::with_clock(move |_| params, Duration::from_hours(1), clock).unwrap();
    move |minute, key| {
        minutes.store(minute, Relaxed);
        window.seen(key)
    }
}

/// Brings "apple" at each minute in turn, and compares the answers.
#[track_caller]
fn assert_answers(calls: &[(u64, bool)]) {
    let (seen, mut earlier) = (hourly(), Vec::new());
    for &(minute, expected) in calls {
        assert!(
            seen(minute, b"apple") == expected,
            "The period is 60 minutes, and \"apple\" came at minutes {earlier:?}.\n\
             At minute {minute}, `seen` should say {expected}."
        );
        earlier.push(minute);
    }
}

#[check]
fn a_key_is_remembered_for_one_period_more_and_no_longer() {
    assert_answers(&[(0, false), (0, true), (59, true)]);
    assert_answers(&[(59, false), (61, true), (119, true)]);
    assert_answers(&[(600, false), (719, true)]);

    let seen = hourly();
    for hour in 0..5 {
        let [new, old] = [hour + 2, hour].map(|index| format!("k{index}"));
        seen(hour * 60, new.as_bytes());
        assert!(!seen(hour * 60, old.as_bytes()), "{old:?} is still remembered two periods on.");
    }
}

#[check]
fn two_full_generations_give_twice_the_rate_at_most() {
    // Asking adds the key, so the strangers are themselves each period's thousand keys.
    let seen = hourly();
    let repeats_in = |hour: u64| {
        keys(&format!("hour{hour}-"), 1_000).iter().filter(|key| seen(hour * 60, key)).count()
    };
    Rate::at_capacity(1_000, 0.02).assert_hits_at_most((0..8).map(repeats_in).sum(), 8_000);
}

#[check]
fn a_repeat_does_not_extend_a_key() {
    assert_answers(&[(30, false), (90, true), (100, true), (120, false), (121, true)]);
}

#[check]
fn an_idle_spell_empties_both_generations() {
    assert_answers(&[(0, false), (120, false), (121, true), (6_000, false), (6_060, true)]);
}
