use std::sync::atomic::Ordering::Relaxed;

use bloom_atomic::AtomicFilter;
use bloom_filter::{Params, Probe};
use subject::{SENTINELS, Sickness, Watched};
use testkit::{Rate, assert_all_present, check, keys};
use web_testkit::Daemon;

use crate::PROGRAM;

const BITS: u64 = 19_200;

/// A filter for 2,000 keys at 1%, holding `members` beside its sentinels.
fn watched(seed: u64, members: usize) -> Watched {
    let watched = Watched::new(AtomicFilter::new(Params::new(BITS, 7, seed).unwrap()));
    keys("k", members).iter().for_each(|key| watched.filter().insert(key));
    watched
}

/// A filter of 1,000 bits, so that its last word has some to spare.
fn with_set_bits(count: usize) -> Watched {
    let watched = Watched::new(AtomicFilter::new(Params::new(1_000, 1, 0).unwrap()));
    let words = watched.filter().words();
    let clear: Vec<_> = (0..1_000)
        .map(Probe::at)
        .filter(|it| words[it.word].load(Relaxed) & it.mask == 0)
        .collect();
    for probe in &clear[1_000 - count..] {
        words[probe.word].fetch_or(probe.mask, Relaxed);
    }
    watched
}

fn clear_one_bit_in_a_hundred(watched: &Watched, seed: u64) {
    let mut random = fastrand::Rng::with_seed(seed);
    for probe in (0..BITS / 100).map(|_| Probe::at(random.u64(..BITS))) {
        watched.filter().words()[probe.word].fetch_and(!probe.mask, Relaxed);
    }
}

#[check]
fn a_sound_filter_is_healthy_from_empty_to_full() {
    for members in [0, 1, 1_000, 2_000] {
        let diagnosis = watched(0, members).diagnose();
        assert!(diagnosis.is_ok(), "With {members} of 2000 keys, the verdict is {diagnosis:?}.");
    }
    let full = watched(0, 2_000);
    assert_all_present(&keys("k", 2_000), |key| full.filter().contains(key));
    Rate::of_filter(BITS, 7, 2_128).assert_not_exceeded(10_000, |key| full.filter().contains(key));
}

#[check]
fn a_loss_of_one_bit_in_a_hundred_is_noticed() {
    let is_noticed = |&seed: &u64| {
        let watched = watched(seed, 0);
        clear_one_bit_in_a_hundred(&watched, seed);
        matches!(watched.diagnose(), Err(Sickness::LostBits(1..)))
    };
    let noticed = (0..200).filter(is_noticed).count();
    assert!(
        noticed >= 197,
        "Of 200 filters that each lost 1% of their bits, {noticed} were noticed."
    );
    let wiped = watched(0, 0);
    wiped.filter().words().iter().for_each(|word| word.store(0, Relaxed));
    let diagnosis = wiped.diagnose();
    assert!(
        diagnosis == Err(Sickness::LostBits(SENTINELS as usize)),
        "All {SENTINELS} sentinels are wiped, but the verdict is {diagnosis:?}."
    );
}

#[check]
fn looking_repairs_nothing() {
    let watched = watched(0, 100);
    watched.filter().words().iter().step_by(2).for_each(|word| word.store(0, Relaxed));
    let before = watched.filter().to_plain();
    for call in ["first", "second"] {
        assert!(
            watched.diagnose().is_err(),
            "Half the words are wiped, but the {call} call is Ok."
        );
    }
    assert!(watched.filter().to_plain() == before, "The diagnosis changed the filter's bits.");
}

#[check]
fn a_filter_that_says_yes_to_everything_is_sick() {
    let all_ones = watched(0, 0);
    all_ones.filter().words().iter().for_each(|word| word.store(u64::MAX, Relaxed));
    for (filter, fill) in [(all_ones, 1.0), (watched(0, 4_000), 0.78)] {
        let diagnosis = filter.diagnose();
        assert!(
            matches!(diagnosis, Err(Sickness::Overfull(seen)) if (seen - fill).abs() < 0.02),
            "With a fill of {fill}, the verdict is {diagnosis:?}."
        );
        let status = filter.health().status();
        assert!(status == 500, "With a fill of {fill}, `health` answers {status}.");
    }
    for (set_bits, is_healthy) in [(700, true), (701, false)] {
        let diagnosis = with_set_bits(set_bits).diagnose();
        assert!(
            diagnosis.is_ok() == is_healthy,
            "With {set_bits} of 1,000 bits set, the verdict is {diagnosis:?}."
        );
    }
}

#[check]
fn the_endpoint_turns_from_200_to_500_and_says_why() {
    let server = Daemon::start(PROGRAM, &["--capacity=1000", "--drills"]);
    server.post("/add?key=apple", b"");
    assert!(server.get("/test?key=apple").body == "maybe\n", "\"apple\" was added but is denied.");
    let status = server.get("/health").status;
    assert!(status == 200, "A new server's /health answers {status}.");
    // The drill is random, but ten of them go unnoticed with a chance below 10⁻³⁰.
    (0..10).for_each(|_| drop(server.post("/drill", b"")));
    let answer = server.get("/health");
    assert!(
        answer.status == 500 && answer.text().contains("sentinels are missing"),
        "With bits lost, /health answers {} {:?}.",
        answer.status,
        answer.text()
    );
}
