use std::sync::Arc;
use std::time::Duration;

use bloom_filter::Params;
use model::sync::atomic::AtomicU64;
use model::sync::atomic::Ordering::SeqCst;
use modelled::SlidingWindow;
use testkit::check;

/// An hourly window, and the hour that its clock shows.
fn hourly() -> (SlidingWindow, Arc<AtomicU64>) {
    let hour = Arc::new(AtomicU64::new(0));
    let hands = Arc::clone(&hour);
    let clock = move || Duration::from_hours(hands.load(SeqCst));
    let params = Params::new(64, 1, 0).unwrap();
    (SlidingWindow::with_clock(move |_| params, Duration::from_hours(1), clock).unwrap(), hour)
}

#[track_caller]
fn assert_remembered(window: &SlidingWindow, keys: &[&str]) {
    for key in keys {
        assert!(window.seen(key.as_bytes()), "{key:?} came within the hour, but is forgotten.");
    }
}

#[check]
fn exactly_one_thread_finds_a_key_new() {
    // Within an hour, as the next begins, and after an idle one.
    for now in [0, 1, 2] {
        model::check(|| {
            let (window, hour) = hourly();
            hour.store(now, SeqCst);
            let call = (r#"seen("apple")"#, || window.seen(b"apple"));
            let (first, second) = model::race(call, call);
            assert!(
                first != second,
                "Both threads brought a new \"apple\" in hour {now}, and both were told {first}."
            );
        });
    }
    // A key that has expired is new again, even if another thread is the one to rotate.
    model::check(|| {
        let (window, hour) = hourly();
        window.seen(b"apple");
        hour.store(2, SeqCst);
        let (_, is_repeat) = model::race(
            (r#"seen("pear")"#, || window.seen(b"pear")),
            (r#"seen("apple")"#, || window.seen(b"apple")),
        );
        assert!(!is_repeat, "\"apple\" came in hour 0, but is still remembered in hour 2.");
    });
}

#[check]
fn two_threads_on_the_hour_rotate_once() {
    model::check(|| {
        let (window, hour) = hourly();
        window.seen(b"apple");
        hour.store(1, SeqCst);
        model::race(
            (r#"seen("pear")"#, || window.seen(b"pear")),
            (r#"seen("plum")"#, || window.seen(b"plum")),
        );
        assert_remembered(&window, &["apple", "pear", "plum"]);
        hour.store(2, SeqCst);
        for key in ["pear", "plum"] {
            assert!(
                window.seen(key.as_bytes()),
                "{key:?} came in hour 1, but is forgotten in hour 2."
            );
        }
    });
}

#[check]
fn a_rotation_that_overtakes_a_thread_loses_no_key() {
    model::check(|| {
        let (window, hour) = hourly();
        let overtake = || {
            let answer = window.seen(b"apple");
            hour.store(1, SeqCst);
            window.seen(b"pear");
            answer
        };
        let answers = model::race(
            (r#"seen("apple")"#, || window.seen(b"apple")),
            (r#"seen("apple"); an hour later, seen("pear")"#, overtake),
        );
        assert!(answers != (false, false), "Both threads were told that \"apple\" is new.");
        assert_remembered(&window, &["apple", "pear"]);
        hour.store(2, SeqCst);
        assert!(
            !window.seen(b"apple"),
            "\"apple\" was new in hour 0, but is still remembered in hour 2: a repeat extended it."
        );
    });
    model::check(|| {
        let (window, hour) = hourly();
        let overtake = || {
            hour.store(1, SeqCst);
            window.seen(b"pear")
        };
        model::race(
            (r#"seen("apple")"#, || window.seen(b"apple")),
            (r#"on the hour, seen("pear")"#, overtake),
        );
        assert_remembered(&window, &["apple", "pear"]);
    });
}

#[check]
fn repeats_do_not_wait_for_each_other() {
    for (now, label) in [(0, r#"seen("apple"), a repeat"#), (1, r#"seen("apple"), from last hour"#)]
    {
        model::check(|| {
            let (window, hour) = hourly();
            window.seen(b"apple");
            hour.store(now, SeqCst);
            // Any rotation is over before the race.
            window.seen(b"pear");
            let repeat = (label, || window.seen(b"apple"));
            model::while_suspended(repeat, repeat);
        });
    }
}
