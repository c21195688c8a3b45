use fastbloom::BloomFilter;
use subject::{Observation, observe};
use testkit::{check, run_program};

/// So roomy that it says yes to these keys only.
fn filter_with(keys: &[&str]) -> BloomFilter {
    let mut filter = BloomFilter::with_num_bits(1 << 16).seed(&1).hashes(8);
    for key in keys {
        filter.insert(key);
    }
    filter
}

#[check]
fn exactly_the_first_probes_are_counted() {
    let planted = ["probe0", "probe7", "probe99", "probe100", "k3"];
    let filter = filter_with(&planted);
    for (trials, false_positives) in [(1, 1), (99, 2), (100, 3), (10_000, 4)] {
        let (seen, wanted) = (observe(&filter, trials), Observation { trials, false_positives });
        assert!(
            seen == wanted,
            "This filter says yes to {planted:?} only.\nExpected {wanted:?}\nbut got  {seen:?}."
        );
    }
}

#[check]
fn the_rate_is_a_share_of_the_trials() {
    for (trials, false_positives, wanted) in [(10_000, 103, 0.0103), (8, 2, 0.25), (50, 0, 0.0)] {
        let rate = Observation { trials, false_positives }.rate();
        assert!(
            (rate - wanted).abs() < 1e-12,
            "{false_positives} in {trials} is {wanted}, not {rate}."
        );
    }
}

#[check]
fn the_margin_is_three_standard_deviations() {
    // Trials, the true rate, and the least and most hits that are within the margin.
    for (trials, rate, least, most) in
        [(10_000, 0.01, 71, 129), (1_000_000, 0.01, 9_702, 10_298), (1_000, 0.5, 453, 547)]
    {
        for false_positives in [0, least - 1, least, most, most + 1] {
            let said = Observation { trials, false_positives }.is_consistent_with(rate);
            assert!(
                said == (least..=most).contains(&false_positives),
                "At a true rate of {rate}, {trials} trials give {least} to {most} hits.\n\
                 For {false_positives} hits, is_consistent_with said {said}."
            );
        }
    }
    assert!(
        Observation { trials: 100, false_positives: 0 }.is_consistent_with(0.0),
        "An empty filter's true rate is 0, and so is its deviation.\n\
         A count of 0 is consistent with that."
    );
}

#[check]
fn the_program_sees_the_rate_rise_with_the_keys() {
    let printed = run_program(crate::PROGRAM, &[], b"").stdout;
    let judges = |keys: &str, words: &str| {
        printed.lines().any(|it| it.trim().starts_with(keys) && it.ends_with(words))
    };
    assert!(
        judges("100 ", "below target") && judges("2000 ", "above target"),
        "100 keys should be below target and 2000 above it, but the program printed:\n{printed}"
    );
}
