use bloom_sizing::Size;
use subject::{Effort, Tally, measure};
use testkit::{Rate, check, run_program};

const STANDARD: Size = Size { bits: 9_586, hashes: 7 };

fn effort(filters: u32, probes: u32, seed: u64) -> Effort {
    Effort { filters: filters.try_into().unwrap(), probes: probes.try_into().unwrap(), seed }
}

fn assert_interval(probes: u32, hits: &[u32], low: f64, high: f64) {
    let found = Tally { probes, hits: hits.to_vec() }.interval();
    assert!(
        (found.low - low).abs() < 1e-4 && (found.high - high).abs() < 1e-4,
        "For {hits:?} hits in {probes} probes each, expected {low} to {high}, but got {found:?}."
    );
}

#[check]
fn the_measured_rate_follows_the_load() {
    for keys in [100, 1_000, 2_000, 5_000] {
        let tally = measure(STANDARD, keys, effort(3, 4_000, 22)).unwrap();
        assert!(
            tally.hits.len() == 3 && tally.probes == 4_000,
            "Asked for 3 × 4000, got {tally:?}."
        );
        for hits in tally.hits {
            Rate::of_filter(9_586, 7, keys as usize).assert_hits_near(hits as usize, 4_000);
        }
    }
    let outcome = measure(Size { hashes: 0, ..STANDARD }, 1, effort(1, 1, 22));
    assert!(outcome.is_err(), "A filter with no hashes should be an error, but gave {outcome:?}.");
}

#[check]
fn each_filter_has_its_own_luck_and_a_run_can_be_repeated() {
    let run = |seed| measure(STANDARD, 2_000, effort(6, 1_000, seed)).unwrap().hits;
    let hits = run(u64::MAX - 1);
    assert!(hits.iter().any(|&it| it != hits[0]), "All six filters gave the same count: {hits:?}.");
    assert!(run(u64::MAX - 1) == hits, "The same seed gave other counts than {hits:?}.");
    assert!(run(22) != hits, "Another seed gave the very same counts: {hits:?}.");
}

#[check]
fn the_interval_is_wilsons_even_at_the_extremes() {
    assert_interval(100, &[10], 0.0552, 0.1744);
    assert_interval(100_000, &[905], 0.0085, 0.0097);
    assert_interval(50, &[5, 5], 0.0552, 0.1744);
    assert_interval(50, &[0, 0], 0.0, 0.0370);
    assert_interval(50, &[50, 50], 0.9630, 1.0);
    assert_interval(2_000_000_000, &[1_000_000_000; 5], 0.5, 0.5);
    for probes in 1..=100 {
        let [none, all] = [0, probes].map(|hits| Tally { probes, hits: vec![hits] }.interval());
        assert!(
            none.low >= 0.0 && all.high <= 1.0,
            "With {probes} probes, rounding takes an interval outside 0 to 1:\n\
             {none:?} for no hits, and {all:?} for no misses."
        );
    }
}

#[check]
fn filters_that_disagree_widen_the_interval() {
    // The variance is 36 where independent probes would give 9, so 300 probes are worth 75.
    assert_interval(100, &[4, 10, 16], 0.0504, 0.1886);
    // Filters that agree by luck make no probe worth more than one.
    assert_interval(50, &[4, 6], 0.0552, 0.1744);
}

#[check]
fn the_program_prints_a_table_and_draws_it() {
    let file = &*testkit::scratch_file("curve.svg");
    let output = run_program(crate::PROGRAM, &["--filters=2", "--probes=500", "--plot", file], b"");
    assert!(output.succeeded, "Got {output:?}.");
    for theory in ["8.6e-9", "1.00%", "15.7%", "83.2%", "99.5%"] {
        assert!(output.stdout.contains(theory), "There is no {theory} in:\n{}", output.stdout);
    }
    let svg = std::fs::read_to_string(file).unwrap();
    assert!(svg.matches("<circle").count() == 8, "The plot should have 7 marks and a legend.");
}
