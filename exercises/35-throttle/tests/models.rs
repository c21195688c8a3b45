use std::sync::Arc;
// The real atomic: reading the clock must not synchronise the threads.
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use modelled::{Policy, Throttle};
use testkit::{check, keys};

const POLICY: Policy =
    Policy { period: Duration::from_hours(1), users: 2, unfair_rate: 0.5, seed: 35 };

/// A throttle, and a way to set its clock to a minute.
fn throttle() -> (Throttle, impl Fn(u64)) {
    let now = Arc::new(AtomicU64::new(0));
    let clock = Arc::clone(&now);
    let throttle =
        Throttle::with_clock(POLICY, move || Duration::from_mins(clock.load(Relaxed))).unwrap();
    (throttle, move |minute| now.store(minute, Relaxed))
}

#[check]
fn a_double_click_is_allowed_once() {
    // In the middle of an hour, and as a new one begins.
    for minute in [30, 60] {
        model::check(|| {
            let (throttle, set_clock) = throttle();
            set_clock(minute);
            let click = ("allow(ada)", || throttle.allow(b"ada"));
            let (first, second) = model::race(click, click);
            assert!(first != second, "Two calls at minute {minute} both got {first}.");
        });
    }
    model::check(|| {
        // The model's atomic this time, so that the hour strikes both before and after it is read.
        let now = Arc::new(model::sync::atomic::AtomicU64::new(59));
        let clock = Arc::clone(&now);
        let throttle =
            Throttle::with_clock(POLICY, move || Duration::from_mins(clock.load(Relaxed))).unwrap();
        let on_the_hour = || {
            now.store(60, Relaxed);
            throttle.allow(b"ada")
        };
        let (first, second) = model::race(
            ("allow(ada)", || throttle.allow(b"ada")),
            ("the hour strikes; allow(ada)", on_the_hour),
        );
        assert!(first != second, "Two calls at about minute 60 both got {first}.");
    });
}

#[check]
fn the_first_calls_of_an_hour_make_it_forget_nobody() {
    let other = neighbour_of_ada(POLICY);
    model::check(|| {
        let (throttle, set_clock) = throttle();
        set_clock(59);
        throttle.allow(b"ada");
        set_clock(90);
        let (is_ada_allowed, is_other_allowed) = model::race(
            ("allow(ada)", || throttle.allow(b"ada")),
            ("allow(another user)", || throttle.allow(&other)),
        );
        assert!(!is_ada_allowed, "\"ada\" was allowed at minute 59, and again at minute 90.");
        set_clock(120);
        assert!(
            !(is_other_allowed && throttle.allow(&other)),
            "The other user was allowed at minute 90, and again at minute 120."
        );
    });
}

#[check]
fn a_busy_moment_refuses_nobody_who_is_due() {
    let other = neighbour_of_ada(POLICY);
    model::check(|| {
        let throttle = Throttle::with_clock(POLICY, || Duration::ZERO).unwrap();
        let allowed = model::race(
            ("allow(ada)", || throttle.allow(b"ada")),
            ("allow(another user)", || throttle.allow(&other)),
        );
        assert!(allowed == (true, true), "Two users each made a first call, and got {allowed:?}.");
        assert!(
            !throttle.allow(b"ada") && !throttle.allow(&other),
            "Both users have just had a call, but one is allowed another."
        );
    });
}

/// A user who is no false positive of "ada", nor she of them.
fn neighbour_of_ada(Policy { period, users, unfair_rate, seed }: Policy) -> Vec<u8> {
    let are_allowed = |callers: [&[u8]; 2]| {
        let policy = subject::Policy { period, users, unfair_rate, seed };
        let throttle = subject::Throttle::with_clock(policy, || Duration::ZERO).unwrap();
        callers.iter().all(|user| throttle.allow(user))
    };
    let is_apart = |user: &Vec<u8>| are_allowed([b"ada", user]) && are_allowed([user, b"ada"]);
    keys("user", 100).into_iter().find(is_apart).expect("most first calls should be allowed")
}
