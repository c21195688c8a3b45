use std::cell::Cell;
use std::ops::Range;

use bloom_lines::{LinesError, Problem};
use subject::{JoinError, List, exact, probable};
use testkit::{Rate, check, run_program};

type Join = fn(&dyn List, &dyn List, f64, &mut dyn FnMut(&str)) -> Result<(), JoinError>;

/// The numbers in some ranges, as text that is made on demand.
struct Numbers {
    ranges: Vec<Range<u32>>,
    scans: Cell<u32>,
    /// The scan that ends in an error, if one does. They count from 1.
    failing_scan: Option<u32>,
}

impl List for Numbers {
    fn scan(&self, visit: &mut dyn FnMut(&str)) -> Result<(), LinesError> {
        self.scans.update(|scans| scans + 1);
        assert!(self.scans.get() <= 3, "A list was scanned more than three times.");
        self.ranges.iter().cloned().flatten().for_each(|number| visit(&number.to_string()));
        if self.failing_scan == Some(self.scans.get()) {
            return Err(LinesError {
                file: "numbers".into(),
                line: None,
                problem: Problem::NotText,
            });
        }
        Ok(())
    }
}

fn list(ranges: &[(u32, u32)]) -> Numbers {
    Numbers {
        ranges: ranges.iter().map(|&(from, to)| from..to).collect(),
        scans: Cell::new(0),
        failing_scan: None,
    }
}

fn run(join: Join, a: &Numbers, b: &Numbers, rate: f64) -> Vec<u32> {
    let mut found = Vec::new();
    join(a, b, rate, &mut |key| found.push(key.parse().unwrap()))
        .unwrap_or_else(|error| panic!("{error}"));
    found
}

#[check]
fn the_candidates_are_the_common_keys_and_a_few_more() {
    let (a, b) = (list(&[(0, 2_000)]), list(&[(1_500, 22_000)]));
    let found = run(probable, &a, &b, 0.02);
    assert!(
        found.iter().copied().take(500).eq(1_500..2_000),
        "A common key is missing, or misplaced."
    );
    Rate::at_capacity(2_000, 0.02).assert_hits_near(found.len() - 500, 20_000);
    let scans = (a.scans.get(), b.scans.get());
    assert!(scans.0 <= 2 && scans.1 == 1, "A and B were scanned {scans:?} times.");
    let found = run(probable, &list(&[(0, 3)]), &list(&[(1, 3), (0, 2)]), 0.02);
    assert!(found == [1, 2, 0, 1], "B is [1, 2, 0, 1], all of it in A, but {found:?} were found.");
}

#[check]
fn the_exact_answer_has_each_common_key_once() {
    let (a, b) = (list(&[(900, 1_000), (0, 950)]), list(&[(800, 9_000), (850, 860)]));
    let found = run(exact, &a, &b, 0.2);
    let expected: Vec<_> = (900..1_000).chain(800..900).collect();
    assert!(
        found.len() == 200,
        "The lists have 200 keys in common, but {} were found.",
        found.len()
    );
    assert!(found == expected, "The keys are not those in common, in A's order: {found:?}");
    assert!(b.scans.get() == 1, "B was scanned {} times.", b.scans.get());
}

#[check]
fn an_empty_list_has_nothing_in_common() {
    for join in [probable, exact] {
        for (a, b) in [(0, 1_000), (1_000, 0)] {
            let found = run(join, &list(&[(0, a)]), &list(&[(0, b)]), 0.01);
            assert!(found.is_empty(), "Lists of {a} and {b} keys have {found:?} in common.");
        }
    }
}

#[check]
fn a_failed_scan_or_a_bad_rate_is_an_error() {
    let sound = || list(&[(0, 10)]);
    for (name, join) in [("probable", probable as Join), ("exact", exact)] {
        for (side, scan) in [("A", 1), ("A", 2), ("A", 3), ("B", 1)] {
            let failing = Numbers { failing_scan: Some(scan), ..sound() };
            let (a, b) = if side == "A" { (&failing, &sound()) } else { (&sound(), &failing) };
            let outcome = join(a, b, 0.01, &mut |_| ());
            assert!(
                outcome.is_err() || failing.scans.get() < scan,
                "Scan {scan} of {side} failed, but `{name}` is Ok."
            );
        }
        let outcome = join(&sound(), &sound(), 1.5, &mut |_| ());
        assert!(outcome.is_err(), "`{name}` accepted a rate of 1.5.");
    }
}

#[check]
fn neither_list_is_held_in_memory() {
    let (a, b) = (list(&[(0, 20_000)]), list(&[(19_900, 40_000)]));
    let bytes = allocation_counter::measure(|| drop(run(exact, &a, &b, 0.01))).bytes_max;
    assert!(bytes <= 100_000, "It used {bytes} bytes at once. The filter needs 24,000.");
    let (a, b) = (list(&[(0, 20_000)]), list(&[(0, 20_000)]));
    let bytes =
        allocation_counter::measure(|| probable(&a, &b, 0.01, &mut |_| ()).unwrap()).bytes_max;
    assert!(bytes <= 100_000, "`probable` should hold no keys, but used {bytes} bytes at once.");
}

#[check]
fn the_program_joins_files_and_names_a_bad_one() {
    let [a, b] = ["a", "b"].map(|name| testkit::scratch_file(&format!("{name}.txt")));
    std::fs::write(&a, "\u{FEFF}pear\r\nfig\r\n\r\napple").unwrap();
    std::fs::write(&b, "apple\nplum\npear\n").unwrap();
    let output = run_program(crate::PROGRAM, &[&a, &b], b"");
    assert!(output.succeeded && output.stdout == "pear\napple\n", "Got {output:?}.");
    let output = run_program(crate::PROGRAM, &[&a, "no-such.txt"], b"");
    assert!(!output.succeeded && output.stderr.contains("no-such.txt"), "Got {output:?}.");
}
