use bloom_curve::{Effort, Point, Tally};
use subject::{contenders, sweep};
use testkit::{Rate, check, run_program};

fn effort(filters: u32, probes: u32) -> Effort {
    Effort { filters: filters.try_into().unwrap(), probes: probes.try_into().unwrap(), seed: 23 }
}

/// Points for k = 5, 6, …, with these hits in `probes` probes. Their theory misleads.
fn points(probes: u32, hits: &[u32]) -> Vec<Point> {
    let point = |(x, &hits)| Point {
        x,
        theory: f64::from(x) / 1e3,
        tally: Tally { probes, hits: vec![hits] },
    };
    (5..).zip(hits).map(point).collect()
}

fn assert_contenders(points: &[Point], expected: &[u32]) {
    let found = contenders(points);
    let table = bloom_curve::table("k", points);
    assert!(found == expected, "Expected {expected:?}, but got {found:?}, from\n{table}");
}

#[check]
fn the_sweep_varies_only_the_hashes() {
    let points = sweep(10_000, 1_000, 1..=20, effort(1, 4_000)).unwrap();
    assert!(points.iter().map(|point| point.x).eq(1..=20), "Expected a point for each k, 1 to 20.");
    for Point { x, theory, tally } in points {
        let rate = Rate::of_filter(10_000, x, 1_000);
        assert!(
            // Wide enough for the exact formula, too.
            (theory / rate.mean() - 1.0).abs() < 1e-3,
            "For k = {x}, theory is {}, not {theory}.",
            rate.mean()
        );
        let size = bloom_sizing::Size { bits: 10_000, hashes: x };
        let expected = bloom_curve::measure(size, 1_000, effort(1, 4_000)).unwrap();
        assert!(
            tally == expected,
            "For k = {x} and the `effort` that was given, task 22 measures\n{expected:?}, not {tally:?}."
        );
    }
    let points = sweep(100, 10, 3..=4, effort(1, 1)).unwrap();
    let found: Vec<_> = points.iter().map(|point| point.x).collect();
    assert!(found == [3, 4], "A sweep over 3..=4 has points at {found:?}.");
    assert!(
        sweep(10_000, 1, 0..=1, effort(1, 1)).is_err(),
        "A filter with no hashes was measured."
    );
}

#[check]
fn a_close_race_has_no_single_winner() {
    assert_contenders(&points(100_000, &[1_010, 812, 830, 905, 1_020]), &[6, 7, 8]);
    assert_contenders(&points(100_000, &[850, 1_010, 812]), &[5, 7]);
    // The best has the lowest rate, but neither the fewest hits nor the lowest upper end.
    let mut uneven = points(1_000_000, &[0, 9_000, 12_000, 0]);
    uneven[0].tally = Tally { probes: 1_000, hits: vec![8] };
    uneven[3].tally = Tally { probes: 10, hits: vec![5] };
    assert_contenders(&uneven, &[5, 6, 7]);
}

#[check]
fn more_probes_settle_it() {
    assert_contenders(&points(10_000_000, &[94_300, 84_400, 81_900, 84_600, 91_300]), &[7]);
    assert_contenders(&points(1_000, &[40, 0, 0]), &[6, 7]);
    assert_contenders(&[], &[]);
}

#[check]
fn the_program_names_the_best_and_draws_the_curve() {
    let file = &*testkit::scratch_file("sweep.svg");
    let flags = ["-m=10000", "-n=1000", "-k=12", "--filters=4", "--probes=4000", "--seed=23"];
    let output = run_program(crate::PROGRAM, &[&flags[..], &["--plot", file]].concat(), b"");
    let verdict = output.stdout.lines().last().unwrap_or_default();
    // Not a fixed list: who is in the race depends on the keys that task 22 makes up.
    let best =
        format!("{:?}", contenders(&sweep(10_000, 1_000, 1..=12, effort(4, 4_000)).unwrap()));
    assert!(
        verdict.contains("6.93") && verdict.contains(&best),
        "The last line should name 6.93 and {best}. Got {output:?}."
    );
    let svg = std::fs::read_to_string(file).unwrap();
    assert!(svg.matches("<circle").count() == 13, "The plot should have 12 marks and a legend.");
}
