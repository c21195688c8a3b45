use subject::{Size, SizeError};
use testkit::{Rate, check, for_all, run_program};

fn size(keys: u64, rate: f64) -> Size {
    Size::for_rate(keys, rate)
        .unwrap_or_else(|error| panic!("{keys} keys at {rate} were refused: {error}"))
}

fn true_rate(bits: u64, hashes: u32, keys: u64) -> f64 {
    Rate::of_filter(bits, hashes, keys as usize).mean()
}

#[check]
fn the_predicted_rate_follows_the_formula() {
    let standard = Size { bits: 9_586, hashes: 7 };
    let huge = Size { bits: 95_860_000_000, ..standard };
    for (size, keys, wanted) in [
        (standard, 100, 8.58e-9),
        (standard, 1_000, 0.010_03),
        (standard, 5_000, 0.832),
        (huge, 10_000_000_000, 0.010_03),
    ] {
        let rate = size.rate_at(keys);
        assert!(
            (rate / wanted - 1.0).abs() < 0.01,
            "{size:?} with {keys} keys has a rate of {wanted}, not {rate}."
        );
    }
}

#[check]
fn the_hashes_are_the_better_neighbour_of_the_optimum() {
    // The optimum of the first is 1.47: nearer to 1, and yet 2 is better.
    for (bits, keys, wanted) in [
        (2_121, 1_000, 2),
        (9_586, 1_000, 7),
        (6_236, 1_000, 4),
        (1_443, 1_000, 1),
        (100, 1_000, 1),
        (57_700, 1_000, 40),
    ] {
        let chosen = Size::with_best_hashes(bits, keys);
        assert!(
            chosen == Size { bits, hashes: wanted },
            "For {bits} bits and {keys} keys, k = {wanted} is best, at a rate of {:.3e}. You chose {chosen:?}.",
            true_rate(bits, wanted, keys)
        );
    }
    let chosen = size(1_000, 0.361);
    assert!(
        chosen.hashes == 2,
        "For 1,000 keys at 0.361, k = 2 is best. `for_rate` chose {chosen:?}."
    );
}

/// The bits that `EstimateParameters` gives in Go's bits-and-blooms/bloom 3.7.1.
const GO_ESTIMATES: [(u64, f64, u64); 12] = [
    (1, 0.5, 2),
    (1, 0.01, 10),
    (100, 0.01, 959),
    (1_000, 0.1, 4_793),
    (1_000, 0.001, 14_378),
    (10_000, 0.05, 62_353),
    (100_000, 0.01, 958_506),
    (1_000_000, 0.01, 9_585_059),
    (1_000_000, 0.001, 14_377_588),
    (1_000_000, 0.5, 1_442_696),
    (10_000_000, 1e-6, 287_551_752),
    (1_000_000_000, 0.0001, 19_170_116_755),
];

#[check]
fn the_bits_agree_with_another_library() {
    for (keys, rate, wanted) in GO_ESTIMATES {
        let bits = size(keys, rate).bits;
        assert!(bits == wanted, "{keys} keys at {rate} need {wanted} bits, not {bits}.");
    }
}

#[check]
fn every_target_is_met_loose_ones_too() {
    for_all((1_000..1_000_000u64, 1..100u32), |(keys, percent)| {
        let (target, Size { bits, hashes }) =
            (f64::from(percent) / 100.0, size(keys, f64::from(percent) / 100.0));
        let rate = true_rate(bits, hashes, keys);
        // A whole number of hashes costs up to 5% of the target, but never 1% once it passes a half.
        let tolerance = if percent > 50 { 0.01 } else { 0.05 };
        assert!(
            hashes >= 1 && (rate / target - 1.0).abs() < tolerance,
            "For {keys} keys at {target}, {bits} bits and {hashes} hashes give a rate of {rate:.3}."
        );
    });
    let bits = size(1_000, 0.9).bits;
    assert!(bits == 435, "1,000 keys at 0.9 need 434.3 bits, which rounds up to 435, not {bits}.");
}

#[check]
fn nonsense_is_refused() {
    let refusal = |keys, rate| match Size::for_rate(keys, rate) {
        Ok(size) => panic!("{keys} keys at a rate of {rate} should be refused, but got {size:?}."),
        Err(error) => error,
    };
    assert!(refusal(0, 0.01) == SizeError::NoKeys, "No keys should be SizeError::NoKeys.");
    for rate in [0.0, 1.0, -0.01, 5.0, f64::INFINITY, f64::NAN] {
        assert!(
            matches!(refusal(1_000, rate), SizeError::Rate(_)),
            "A rate of {rate} should be SizeError::Rate."
        );
    }
    for rate in [0.01, 0.6] {
        assert!(
            refusal(u64::MAX, rate) == SizeError::Overflow,
            "Too many bits, at a rate of {rate}, should be SizeError::Overflow."
        );
    }
}

#[check]
fn the_program_prints_one_line() {
    let wanted = "m=14377588 k=10 bytes=1797198 bits/item=14.38";
    let printed = run_program(crate::PROGRAM, &["-n", "1000000", "-p", "0.001"], b"").stdout;
    assert!(printed.trim() == wanted, "Expected {wanted}\nbut got  {printed}");

    let refused = run_program(crate::PROGRAM, &["-n", "1000", "-p", "5"], b"");
    assert!(
        !refused.succeeded && refused.stderr.contains("0.01 for 1%"),
        "-p 5 should be refused: {refused:?}"
    );
}
