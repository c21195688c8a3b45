//! What a learner reads.

use model::sync::Mutex;
use model::sync::atomic::Ordering::Relaxed;
use model::sync::atomic::{AtomicBool, AtomicU64};
use model::{Fault, race};

use crate::failure;

/// Hides line numbers, which move whenever this file is edited.
fn assert_story(story: &str, expected: &str) {
    let pieces = story.split("stories.rs:").map(|piece| piece.trim_start_matches(char::is_numeric));
    assert_eq!(pieces.collect::<Vec<_>>().join("stories.rs:NN"), expected, "\n{story}");
}

#[test]
fn a_lost_update_is_an_interleaving_and_not_a_stale_read() {
    let lost = failure(|| {
        let word = AtomicU64::new(0);
        let set = |mask| {
            let old = word.load(Relaxed);
            word.store(old | mask, Relaxed);
        };
        race(("set(0x01)", || set(0x01)), ("set(0x10)", || set(0x10)));
        assert!(word.load(Relaxed) == 0x11, "A bit is missing.");
    });
    assert_eq!(lost.fault, Fault::Interleaving);
    assert_story(&lost.to_string(), include_str!("stories/lost-update.txt").trim_end());
}

#[test]
fn a_stale_read_is_marked_and_shows_its_ordering() {
    let stale = failure(|| {
        let (data, ready) = (AtomicU64::new(0), AtomicBool::new(false));
        let publish = || (data.store(7, Relaxed), ready.store(true, Relaxed));
        let read = || assert!(!ready.load(Relaxed) || data.load(Relaxed) == 7, "No data.");
        race(("publish", publish), ("read", read));
    });
    assert_story(&stale.to_string(), include_str!("stories/stale-read.txt").trim_end());
}

#[test]
fn a_deadlock_says_who_holds_what() {
    let crossed = failure(|| {
        let (left, right) = (Mutex::new(()), Mutex::new(()));
        let one = || drop((left.lock(), right.lock()));
        let other = || drop((right.lock(), left.lock()));
        race(("one", one), ("other", other));
    });
    assert_story(&crossed.to_string(), include_str!("stories/deadlock.txt").trim_end());
}

#[test]
fn repeated_calls_are_told_in_full_and_long_titles_do_not_widen_the_table() {
    let title = "a thread with a title that goes on and on, and on, and on";
    let story = failure(|| {
        let total = Mutex::new(0);
        let add = || *total.lock().unwrap() += 1;
        race((title, || (0..4).for_each(|_| add())), (title, add));
        panic!("The end.");
    })
    .to_string();
    assert_eq!(story.matches("unlock total").count(), 5, "{story}");
    assert!(story.lines().all(|line| line.chars().count() <= 100), "{story}");
}
