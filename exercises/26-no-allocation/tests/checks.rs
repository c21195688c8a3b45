use std::fmt;
use std::hint::black_box;
use std::panic::catch_unwind;

use allocation_counter::measure;
use bloom_filter::{BloomFilter, Params};
use subject::{FormattingFilter, MAX_KEPT_BYTES, with_key};
use testkit::{check, on_threads, quoted};

fn params() -> Params {
    Params::new(9_586, 7, 26).unwrap()
}

#[check]
fn the_bits_are_those_of_the_formatted_text() {
    let (filter, mut expected) = (FormattingFilter::new(params()), BloomFilter::new(params()));
    for width in [40, 3, 0, 10_000, 1, 700] {
        filter.insert(format_args!("żuk/{width:width$}"));
        expected.insert(format!("żuk/{width:width$}").as_bytes());
        assert!(
            filter.filter().to_plain() == expected,
            "A key of width {width} set the wrong bits."
        );
        assert!(filter.contains(format_args!("żuk/{width:width$}")), "It is reported absent.");
    }
    assert!(!filter.contains("stranger"), "A key that was never inserted is reported present.");
}

#[check]
fn a_warm_thread_does_not_allocate() {
    let filter = FormattingFilter::new(params());
    for width in [10, 990] {
        let work = |user: u32| {
            filter.insert(format_args!("tenant/{user:width$}"));
            black_box(filter.contains(format_args!("other/{user:width$}")));
        };
        work(0);
        let count = measure(|| (1..=100).for_each(work)).count_total;
        assert!(count == 0, "200 calls with keys of about {width} bytes allocated {count} times.");
    }
    // On a new thread, and in two pieces, so that a buffer grows past the key's length.
    on_threads(1, &|_| {
        let (head, tail) = ("x".repeat(700), "x".repeat(300));
        let work = || with_key(format_args!("{head}{tail}"), |_| ());
        work();
        let count = measure(work).count_total;
        assert!(count == 0, "A second key of 1,000 bytes allocated {count} times.");
    });
}

#[check]
fn a_key_may_use_a_key() {
    let inner = fmt::from_fn(|f| with_key("inner", |key| write!(f, "{}", key.len())));
    with_key(format_args!("before-{inner}-after"), |key| {
        with_key("another", |_| ());
        assert!(key == b"before-5-after", "Expected \"before-5-after\", but got {}.", quoted(key));
    });
    let count = measure(|| with_key("short", |_| ())).count_total;
    assert!(count == 0, "After nested calls, an ordinary one allocated {count} times.");
}

#[check]
fn a_key_that_fails_panics_and_leaves_nothing_behind() {
    let failing = fmt::from_fn(|f| f.write_str("half").and(Err(fmt::Error)));
    if let Ok(key) = catch_unwind(|| with_key(&failing, quoted)) {
        panic!("The key's `Display` failed, so the call should panic, but it used {key}.");
    }
    let next = with_key("next", quoted);
    assert!(next == quoted(b"next"), "After a panic, the key \"next\" came out as {next}.");
}

#[check]
fn one_huge_key_does_not_keep_its_memory() {
    let huge = "x".repeat(1_000_000);
    with_key("small", |_| ());
    let kept = measure(|| with_key(&huge, |_| ())).bytes_current;
    assert!(kept <= MAX_KEPT_BYTES as i64, "{kept} bytes are still held after a huge key.");
    let in_two_pieces =
        measure(|| with_key(format_args!("{}{}", &huge[..3_000], &huge[..1_000]), |_| ()));
    let kept = kept + in_two_pieces.bytes_current;
    assert!(
        kept <= MAX_KEPT_BYTES as i64,
        "{kept} bytes are still held after a key of 4,000. A buffer's capacity can exceed its length."
    );
}

#[check]
fn threads_use_their_keys_at_the_same_time() {
    let all_inside = std::sync::Barrier::new(4);
    on_threads(4, &|thread| {
        with_key(thread, |key| {
            all_inside.wait();
            assert!(key == thread.to_string().as_bytes(), "Thread {thread} got {}.", quoted(key));
        });
    });
    on_threads(4, &|thread| {
        let work = || with_key(thread, |_| _ = all_inside.wait());
        work();
        // So that every first call has returned.
        all_inside.wait();
        let count = measure(work).count_total;
        assert!(
            count == 0,
            "Thread {thread} is warm, but allocated while others were using their keys."
        );
    });
}
