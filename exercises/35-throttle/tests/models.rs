use std::sync::Arc;
// The real atomic: reading the clock must not synchronise the threads.
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use modelled::{Policy, Throttle};
use testkit::check;

#[check]
fn a_double_click_is_allowed_once() {
    // In the middle of an hour, and as a new one begins.
    for minute in [30, 60] {
        model::check(|| {
            let now = Arc::new(AtomicU64::new(0));
            let clock = Arc::clone(&now);
            let policy =
                Policy { period: Duration::from_hours(1), users: 2, unfair_rate: 0.5, seed: 35 };
            let throttle =
                Throttle::with_clock(policy, move || Duration::from_mins(clock.load(Relaxed)))
                    .unwrap();
            now.store(minute, Relaxed);
            let click = ("allow(ada)", || throttle.allow(b"ada"));
            let (first, second) = model::race(click, click);
            assert!(first != second, "Two calls at minute {minute} both got {first}.");
        });
    }
}
