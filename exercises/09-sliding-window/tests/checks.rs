use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use bloom_filter::Params;
use subject::SlidingWindow;
use testkit::{Rate, check, keys};

fn standard() -> Params {
    Params::new(9_586, 7, 9).unwrap()
}

/// An hourly window of standard filters, as `seen(minute, key)`.
fn hourly() -> impl Fn(u64, &[u8]) -> bool {
    hourly_with(|_| standard())
}

fn hourly_with(
    params_of: impl Fn(u64) -> Params + Send + Sync + 'static,
) -> impl Fn(u64, &[u8]) -> bool {
    let minutes = Arc::new(AtomicU64::new(0));
    let hands = Arc::clone(&minutes);
    let clock = move || Duration::from_mins(hands.load(Relaxed));
    let window = SlidingWindow::with_clock(params_of, Duration::from_hours(1), clock).unwrap();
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

    // The expired key comes after the period's first call, or is that call.
    for is_first in [false, true] {
        let seen = hourly();
        for hour in 0..5 {
            let [new, old] = [hour + 2, hour].map(|index| format!("k{index}"));
            if !is_first {
                seen(hour * 60, new.as_bytes());
            }
            assert!(
                !seen(hour * 60, old.as_bytes()),
                "{old:?} is still remembered two periods on."
            );
            seen(hour * 60, new.as_bytes());
        }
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
fn each_period_has_a_filter_of_its_own_shape() {
    // A filter of one bit gives itself away: after one key, it claims them all.
    let one_bit = Params::new(1, 1, 0).unwrap();
    for hour in [1, 5] {
        let seen = hourly_with(move |period| if period == hour { one_bit } else { standard() });
        seen(0, b"apple");
        seen(hour * 60, b"pear");
        assert!(
            seen(hour * 60, b"plum"),
            "After a key in period 0, the filter of period {hour} does not have\n\
             the shape `params_of({hour})`."
        );
    }
}

#[check]
fn an_idle_spell_empties_both_generations() {
    assert_answers(&[(0, false), (120, false), (121, true), (6_000, false), (6_060, true)]);
}
