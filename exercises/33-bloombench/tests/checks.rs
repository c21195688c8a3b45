use std::cell::Cell;
use std::hint::black_box;
use std::process::Command;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use subject::{
    Latencies, Operation, Outcome, Span, Target, run_through, summarise, time_each, timed_lock,
};
use testkit::{check, run_program};

/// A target with its own clock. An operation takes as many nanoseconds as its key says. An insert
/// spends half of them waiting, and allocates once.
#[derive(Default)]
struct Pretend {
    now: AtomicU64,
    readings: AtomicU64,
}

impl Pretend {
    fn clock(&self) -> Duration {
        self.readings.fetch_add(1, Relaxed);
        Duration::from_nanos(1_000 + self.now.load(Relaxed))
    }
}

impl Target for Pretend {
    fn apply(&self, operation: Operation) -> Outcome {
        let (Operation::Insert(key) | Operation::Contains(key)) = operation;
        let length = u64::from_le_bytes(key);
        self.now.fetch_add(length, Relaxed);
        let mut waited = Duration::ZERO;
        if operation == Operation::Insert(key) {
            waited = Duration::from_nanos(*black_box(Box::new(length / 2)));
        }
        Outcome { is_present: true, waited }
    }
}

fn operations() -> [Operation; 4] {
    let [short, long, stall] = [10u64, 400, 2_050_000_000].map(u64::to_le_bytes);
    [
        Operation::Contains(short),
        Operation::Insert(long),
        Operation::Contains(stall),
        Operation::Insert(short),
    ]
}

fn span(start: u64, end: u64, operations: u64, waited: u64, allocations: u64) -> Span {
    let [start, end, waited] = [start, end, waited].map(Duration::from_micros);
    Span { start, end, operations, waited, allocations }
}

fn latencies(counts: &[(u64, u64)]) -> Latencies {
    let mut histogram = Latencies::new(3).unwrap();
    counts.iter().for_each(|&(ns, count)| histogram.record_n(ns, count).unwrap());
    histogram
}

fn assert_near(name: &str, found: f64, expected: f64) {
    assert!(
        (found / expected - 1.0).abs() < 0.002,
        "The {name} should be {expected}, not {found}."
    );
}

#[check]
fn only_a_busy_lock_counts_as_waiting() {
    let free = timed_lock(|| panic!("The clock was read for a free lock."), || Some(1), || 2);
    assert!(free == (1, Duration::ZERO), "A free lock gave {free:?}.");
    let now = Cell::new(Duration::from_secs(5));
    let ((), waited) = timed_lock(|| now.get(), || None, || now.set(Duration::from_secs(8)));
    assert!(waited == Duration::from_secs(3), "A wait of 3 s was reported as {waited:?}.");
}

#[check]
fn the_throughput_pass_is_timed_as_a_whole() {
    let target = Pretend::default();
    let found = run_through(&target, &operations(), || target.clock());
    let [start, end, waited] = [1_000, 2_050_001_420, 205].map(Duration::from_nanos);
    let expected = Span { start, end, operations: 4, waited, allocations: 2 };
    assert!(found == expected, "Expected {expected:?},\nbut got {found:?}.");
    let readings = target.readings.into_inner();
    assert!(readings == 2, "The clock was read {readings} times for 4 operations.");
}

#[check]
fn the_latency_pass_keeps_every_operation_even_a_stall() {
    let target = Pretend::default();
    let found = time_each(&target, &operations(), || target.clock());
    let counts = [10, 400, 2_050_000_000].map(|ns| found.count_at(ns));
    assert!(
        found.len() == 4 && counts == [2, 1, 1],
        "Operations of 10, 400, 2,050,000,000 and 10 ns gave {} records, from {} to {} ns.",
        found.len(),
        found.min(),
        found.max()
    );
    assert!(found.sigfig() >= 3, "The histogram keeps {} significant figures.", found.sigfig());
    let readings = target.readings.into_inner();
    assert!(
        readings >= 8,
        "The clock was read {readings} times for 4 operations. Read it before and after each:\n\
         if one's end is the next one's start, the recording between them is timed too."
    );
}

#[check]
fn threads_that_take_turns_are_not_counted_twice() {
    let spans = [span(12, 14, 600, 0, 0), span(10, 11, 200, 0, 5), span(11, 13, 200, 1, 45)];
    let figures = summarise(&spans, &[latencies(&[(1, 1)])]);
    assert_near(
        "throughput of 1,000 operations between 10 µs and 14 µs",
        figures.operations_per_second,
        250e6,
    );
    assert_near("waiting share, at 1 µs of the threads' 5 µs,", figures.waiting_share, 0.2);
    assert_near("number of allocations an operation", figures.allocations_per_operation, 0.05);
}

#[check]
fn latency_is_that_of_all_operations_together() {
    let threads = [latencies(&[(20, 980), (100, 15)]), latencies(&[(1_000_000, 5)])];
    let figures = summarise(&[span(0, 1, 1_000, 0, 0)], &threads);
    assert_near("p99 of 980 × 20 ns, 15 × 100 ns and 5 × 1 ms", figures.p99_ns as f64, 100.0);
    assert_near("mean", figures.mean_ns, 5_021.1);
}

#[check]
fn the_program_prints_tables_or_json() {
    let small = ["--keys=100", "--operations=1024", "--threads=1,3"];
    let tables = run_program(crate::PROGRAM, &small, b"").stdout;
    assert!(tables.contains("cores") && tables.matches("Mops/s").count() == 4, "Got:\n{tables}");

    let json = run_program(crate::PROGRAM, &[&small[..], &["--json"]].concat(), b"").stdout;
    let report: serde_json::Value = serde_json::from_str(&json).expect("the output is JSON");
    let rows = report["rows"].as_array().expect("there are rows");
    assert!(rows.len() == 8, "Four filters at two numbers of threads gave {} rows.", rows.len());
    for row in rows.iter().filter(|row| row["threads"] == 1 || row["variant"] == "atomic") {
        assert!(row["waiting_share"] == 0.0, "There is nobody to wait for in {row}.");
    }

    let (_, closed_pipe) = std::io::pipe().unwrap();
    let status = Command::new(crate::PROGRAM).args(small).stdout(closed_pipe).status().unwrap();
    assert!(status.success(), "With nobody reading its output, the program ended with {status}.");
}
