#[path = "pipes.rs"]
mod pipes;

use std::cell::RefCell;
use std::collections::HashSet;
use std::io::{self, Read};
use std::process::{Command, Stdio};

use bloom_scalable::Plan;
use pipes::{Broken, Narrow, Screen, Trickle};
use subject::{DedupError, Layer, MAX_LINE_BYTES, Seen, copy_new_lines};
use testkit::proptest::collection::vec;
use testkit::proptest::sample::select;
use testkit::{check, for_all, keys, quoted, run_program};

use crate::PROGRAM;

fn seen(capacity: u64, rate: f64) -> Seen {
    Seen::new(capacity, rate, 34).unwrap()
}

/// Offers `count` different lines, and returns how many were admitted.
fn offer(seen: &mut Seen, count: usize) -> usize {
    keys("GET /page/", count)
        .iter()
        .filter(|line| seen.admit(seen.fingerprint(line)).unwrap())
        .count()
}

fn numbered_lines(count: usize) -> Vec<u8> {
    [keys("GET /page/", count).join(&b'\n'), vec![b'\n']].concat()
}

fn count_lines(text: &[u8]) -> usize {
    text.iter().filter(|&&byte| byte == b'\n').count()
}

/// What `awk '!s[$0]++'` prints.
fn exactly(input: &[u8]) -> Vec<u8> {
    let mut known = HashSet::new();
    let lines = input.split_inclusive(|&byte| byte == b'\n');
    let lines = lines.map(|line| line.strip_suffix(b"\n").unwrap_or(line));
    lines.filter(|&line| known.insert(line)).flat_map(|line| [line, b"\n"].concat()).collect()
}

#[check]
fn a_stream_far_past_the_capacity_loses_nothing_and_repeats_nothing() {
    let mut seen = seen(100, 1e-9);
    let admitted = offer(&mut seen, 6_000);
    assert!(admitted == 6_000, "Of 6,000 different lines, {admitted} were admitted.");
    let again = offer(&mut seen, 6_000);
    assert!(again == 0, "{again} lines were admitted a second time.");
    let plan = Plan::new(100, 1e-9, 34);
    for (index, layer) in (0..).zip(seen.layers()) {
        let planned = Layer::new(plan.capacity_of(index), plan.rate_of(index)).unwrap();
        let [bytes, planned] = [layer, &planned].map(Layer::size_in_bytes);
        assert!(
            bytes == planned,
            "Layer {index} has {bytes} bytes, but the plan's capacity and rate for it take {planned}."
        );
    }

    // The same through the stream: each line comes again many reads later, or in the next long read,
    // or within one read, or within one read for a layer that is worth sharing between threads.
    let once = numbered_lines(3_000);
    for (step, capacity) in
        [(4_000, 100), (once.len(), 90), (usize::MAX, 100), (usize::MAX, 6_000_000)]
    {
        let input = Trickle { bytes: &once.repeat(2), given: 0, step, before_read: |_| () };
        let mut output = Vec::new();
        copy_new_lines(input, &mut output, &mut self::seen(capacity, 1e-9)).unwrap();
        let printed = count_lines(&output);
        assert!(
            output == once,
            "3,000 lines, given twice, did not come out once in order: {printed} did. The first \
             layer had room for {capacity}."
        );
    }
}

#[check]
fn memory_follows_the_distinct_lines() {
    let (mut by_line, mut by_stream) = (seen(100, 1e-9), seen(100, 1e-9));
    for _ in 0..5 {
        offer(&mut by_line, 700);
    }
    copy_new_lines(&numbered_lines(700).repeat(5)[..], io::sink(), &mut by_stream).unwrap();
    for (way, seen) in [("admit", by_line), ("copy_new_lines", by_stream)] {
        let lengths: Vec<_> = seen.layers().iter().map(Layer::len).collect();
        assert!(
            lengths == [100, 200, 400],
            "700 lines, five times over through `{way}`, left layers of {lengths:?}."
        );
    }
}

#[check]
fn the_expected_loss_is_the_loss() {
    assert!(seen(100, 0.1).expected_loss() == 0.0, "Lines were lost before any arrived.");
    let by_stream = |seen: &mut Seen, count| {
        let mut output = Vec::new();
        copy_new_lines(&numbered_lines(count)[..], &mut output, seen).unwrap();
        count_lines(&output)
    };
    type Way = fn(&mut Seen, usize) -> usize;
    let ways: [(_, Way); 2] = [("admit", offer), ("copy_new_lines", by_stream)];
    for (capacity, rate, (way, offer)) in
        [(40_000, 0.2, ways[0]), (2_000, 0.05, ways[0]), (2_000, 0.05, ways[1])]
    {
        let mut seen = seen(capacity, rate);
        let lost = (40_000 - offer(&mut seen, 40_000)) as f64;
        let expected = seen.expected_loss();
        assert!(lost <= 40_000.0 * rate, "{lost} of 40,000 lines were lost at a rate of {rate}.");
        assert!(
            (lost - expected).abs() <= 5.0 * lost.sqrt() + 0.1 * lost,
            "`{way}` lost {lost} lines, but the expected loss is given as {expected:.1}."
        );
    }
}

#[check]
fn any_bytes_come_out_as_awk_would_print_them() {
    for_all((vec(select(&b"\n\n\nab\r \0\xFF"[..]), 0..200), 1..300usize), |(input, step)| {
        let mut output = Vec::new();
        let source = Trickle { bytes: &input, given: 0, step, before_read: |_| () };
        copy_new_lines(source, &mut output, &mut seen(50, 1e-12)).unwrap();
        let expected = exactly(&input);
        assert!(output == expected, "Expected {}, but got {}.", quoted(&expected), quoted(&output));
    });
}

#[check]
fn a_line_is_shown_before_the_next_is_waited_for() {
    let input = b"one\ntwo\none\nsix\nten\nsix\n";
    // A read brings one line, or stops in the middle of one, or ends with a repeat.
    for step in [4, 6, 12] {
        let shown = &RefCell::new(Vec::new());
        let before_read = |given| {
            let whole =
                input[..given].iter().rposition(|&byte| byte == b'\n').map_or(0, |at| at + 1);
            let (due, shown) = (exactly(&input[..whole]), shown.borrow());
            assert!(
                *shown == due,
                "It has read {} and waits for more, but has shown {}, not {}.",
                quoted(&input[..given]),
                quoted(&shown),
                quoted(&due)
            );
        };
        let source = Trickle { bytes: input, given: 0, step, before_read };
        copy_new_lines(source, Screen { pending: Vec::new(), shown }, &mut seen(50, 1e-9)).unwrap();
        assert!(*shown.borrow() == exactly(input), "Not every line was shown.");
    }
}

#[check]
fn failures_are_errors_and_long_lines_are_not() {
    let long = [vec![b'x'; 300_000], b"\n".to_vec()].concat();
    let mut output = Vec::new();
    copy_new_lines(&long.repeat(2)[..], Narrow(&mut output), &mut seen(50, 1e-9)).unwrap();
    assert!(
        output == long,
        "A line of 300,000 bytes, twice, gave {} bytes. This output takes 4,096 in one `write`.",
        output.len()
    );

    let full_disk = &mut [0; 2][..];
    let result = copy_new_lines(&b"line\n"[..], full_disk, &mut seen(50, 1e-9));
    assert!(matches!(result, Err(DedupError::Write(_))), "A full disk gave {result:?}.");

    let result = copy_new_lines(b"line\n".chain(Broken), io::sink(), &mut seen(50, 1e-9));
    assert!(matches!(result, Err(DedupError::Read(_))), "An input that failed gave {result:?}.");

    let endless = b"line\n".chain(io::repeat(b'x'));
    let result = copy_new_lines(endless, io::sink(), &mut seen(50, 1e-9));
    assert!(
        matches!(result, Err(DedupError::LineTooLong(2))),
        "A second line of more than {MAX_LINE_BYTES} bytes gave {result:?}."
    );
}

#[check]
fn the_program_reads_files_and_stdin_and_minds_no_closed_pipe() {
    let file = &*testkit::scratch_file("lines.log");
    std::fs::write(file, "b\na\nb\nc").unwrap();
    let output = run_program(PROGRAM, &[file, "no-such.log", "-"], b"c\nd\n");
    assert!(output.stdout == "b\na\nc\nd\n", "Got {output:?}.");
    assert!(!output.succeeded && output.stderr.contains("no-such.log"), "Got {output:?}.");
    assert!(output.stderr.contains("4 distinct lines; expected loss"), "Got {output:?}.");

    let (reader, writer) = io::pipe().unwrap();
    drop(reader);
    let output =
        Command::new(PROGRAM).arg(file).stdout(writer).stderr(Stdio::piped()).output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty(), "A closed pipe gave {output:?}.");
}
