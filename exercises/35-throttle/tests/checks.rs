use std::collections::HashSet;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use subject::{Policy, Throttle};
use testkit::{check, keys};

const HOUR: Duration = Duration::from_secs(3_600);

/// A throttle, and a way to set its clock, in minutes.
fn hourly(users: u64, unfair_rate: f64) -> (Throttle, impl Fn(u64)) {
    seeded(users, unfair_rate, 35)
}

fn seeded(users: u64, unfair_rate: f64, seed: u64) -> (Throttle, impl Fn(u64)) {
    let minutes = Arc::new(AtomicU64::new(0));
    let clock = Arc::clone(&minutes);
    let policy = Policy { period: HOUR, users, unfair_rate, seed };
    let throttle = Throttle::with_clock(policy, move || Duration::from_mins(clock.load(Relaxed)));
    (throttle.expect("the policy is valid"), move |now| minutes.store(now, Relaxed))
}

fn refused<'a>(throttle: &Throttle, users: &'a [Vec<u8>]) -> HashSet<&'a Vec<u8>> {
    users.iter().filter(|user| !throttle.allow(user)).collect()
}

#[check]
fn a_user_who_keeps_trying_gets_a_call_every_one_to_two_hours() {
    for first in [0, 30, 59] {
        let (throttle, set_clock) = hourly(1_000, 0.01);
        let tries = (first..600).inspect(|&minute| set_clock(minute));
        let allowed: Vec<_> = tries.filter(|_| throttle.allow(b"ada")).collect();
        let is_fair = allowed.array_windows().all(|[one, next]| (60..=120).contains(&(next - one)));
        assert!(
            is_fair && allowed.first() == Some(&first) && allowed.last() >= Some(&480),
            "Trying each minute from {first} to 599, a user was allowed at {allowed:?}."
        );
    }
    // Other users' calls must not put off the moment when she is due.
    for other_at in [61, 119] {
        let (throttle, set_clock) = hourly(1_000, 0.01);
        throttle.allow(b"ada");
        set_clock(other_at);
        throttle.allow(b"bob");
        set_clock(120);
        assert!(
            throttle.allow(b"ada"),
            "Ada called at minute 0 and Bob at {other_at}. At 120 she is due, but was refused."
        );
    }
}

#[check]
fn the_promised_rate_holds_at_the_end_of_two_busy_hours() {
    let (throttle, set_clock) = hourly(40_000, 0.1);
    refused(&throttle, &keys("first-hour-", 40_000));
    set_clock(60);
    refused(&throttle, &keys("second-hour-", 35_000));
    let unlucky = refused(&throttle, &keys("latecomer-", 5_000)).len();
    assert!(
        unlucky <= 600,
        "{unlucky} of the last 5,000 first calls were refused; 10% is promised."
    );
}

#[check]
fn the_same_users_are_not_unlucky_every_day() {
    let regulars = keys("regular-", 5_000);
    let mut mondays = Vec::new();
    for seed in [0, 35, u64::MAX] {
        let (throttle, set_clock) = seeded(5_000, 0.2, seed);
        let monday = refused(&throttle, &regulars);
        set_clock(24 * 60);
        let both = refused(&throttle, &regulars).intersection(&monday).count();
        assert!(
            both <= monday.len() / 2,
            "With seed {seed}, of {} users refused unfairly on Monday, {both} were again on Tuesday.",
            monday.len()
        );
        assert!(
            monday.is_empty() || !mondays.contains(&monday),
            "Seed {seed} refuses the very same users as another seed, so keeping it secret is no use."
        );
        mondays.push(monday);
    }
}

#[check]
fn memory_does_not_grow_with_the_callers() {
    let ((throttle, set_clock), users) = (hourly(1_000, 0.01), keys("user-", 1_000));
    let kept = allocation_counter::measure(|| drop(refused(&throttle, &users))).bytes_current;
    assert!(kept <= 4_000, "1,000 callers made it keep {kept} more bytes.");
    let a_day =
        || (1..=24).map(|hour| set_clock(60 * hour)).for_each(|()| _ = throttle.allow(b"ada"));
    let kept = allocation_counter::measure(a_day).bytes_current;
    assert!(kept <= 8_000, "24 hours made it keep {kept} more bytes.");
}

#[check]
fn an_impossible_policy_is_an_error() {
    let sound = Policy { period: HOUR, users: 10, unfair_rate: 0.01, seed: 0 };
    assert!(Throttle::new(sound).is_ok_and(|it| it.allow(b"ada")), "A first call was refused.");
    for policy in [
        Policy { users: 0, ..sound },
        Policy { unfair_rate: 1.0, ..sound },
        Policy { unfair_rate: 1.5, ..sound },
        Policy { period: Duration::ZERO, ..sound },
    ] {
        assert!(Throttle::new(policy).is_err(), "{policy:?} was accepted.");
    }
}
