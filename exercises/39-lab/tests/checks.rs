use std::process::Command;

use bloom_toolkit::Params;
use serde_json::{Value, json};
use subject::{Experiment, Trial, Verdict, random_words};
use testkit::{Rate, check};
use web_testkit::Daemon;

use crate::PROGRAM;

fn numbered(prefix: &str, count: usize) -> Vec<String> {
    (0..count).map(|number| format!("{prefix}{number}")).collect()
}

fn experiment(bits: u64, hashes: u32, words: &[String]) -> Experiment {
    Experiment::new(Params::new(bits, hashes, 39).unwrap(), words)
}

#[check]
fn a_yes_is_judged_against_the_truth() {
    // A filter of one bit says yes to everything, once it holds anything.
    let (empty, full) = (experiment(1, 1, &[]), experiment(1, 1, &["apple".into()]));
    let verdicts = [empty.verdict("apple"), full.verdict("apple"), full.verdict("pear")];
    let expected = [Verdict::Absent, Verdict::Member, Verdict::FalsePositive];
    assert!(verdicts == expected, "The verdicts are {verdicts:?}, not {expected:?}.");
}

#[check]
fn only_new_strangers_count() {
    let full = experiment(1, 1, &["apple".into()]);
    let words = ["apple", "pear", "pear", "apple", "fig", "plum"].map(String::from);
    for (wanted, found, skipped) in
        [(2, &["pear", "fig"][..], 3), (9, &["pear", "fig", "plum"], 3), (0, &[], 0)]
    {
        let trial = full.trial(&mut words.clone().into_iter(), wanted);
        let false_positives = found.iter().map(|&word| word.into()).collect();
        let expected = Trial { strangers: found.len() as u32, false_positives, skipped };
        assert!(
            trial == expected,
            "With \"apple\" in, a trial of {wanted} from {words:?} gives\n{trial:?}, not\n{expected:?}."
        );
    }
    let trial = experiment(1, 1, &[]).trial(&mut words.into_iter(), 9);
    assert!(trial.strangers == 4, "A word that gets a no also counts just once: {trial:?}");
}

#[check]
fn ten_thousand_words_show_the_textbook_rate() {
    let members: Vec<_> = random_words(1).take(6_000).collect();
    let experiment = experiment(57_500, 7, &members);
    let trial = experiment.trial(&mut random_words(2), 10_000);
    assert!(trial.strangers == 10_000, "The trial has {} strangers.", trial.strangers);
    Rate::of_filter(57_500, 7, 5_965).assert_hits_near(trial.false_positives.len(), 10_000);
}

#[check]
fn the_interval_is_honest_even_about_zero() {
    for (hits, expected) in [(100, [0.01, 0.008_229, 0.012_147]), (0, [0.0, 0.0, 0.000_384])] {
        let trial = Trial { strangers: 10_000, false_positives: numbered("w", hits), skipped: 500 };
        let seen = trial.estimate().map(|(rate, interval)| [rate, interval.low, interval.high]);
        assert!(
            seen.is_some_and(|seen| seen.iter().zip(expected).all(|(a, b)| (a - b).abs() < 1e-5)),
            "For {hits} in 10000, the rate and its interval are {seen:?}, not {expected:?}."
        );
    }
    assert!(Trial::default().estimate().is_none(), "There is an estimate with no evidence.");
}

#[check]
fn theory_counts_each_word_once() {
    let twice = [numbered("k", 1_000), numbered("k", 1_000)].concat();
    let standard = experiment(9_586, 7, &twice);
    let seen = (standard.keys(), standard.predicted_rate(), standard.best_hashes());
    assert!(
        seen.0 == 1_000 && (seen.1 - 0.010_03).abs() < 5e-5 && seen.2 == Some(7),
        "With 1000 words added twice each, n, the rate and the best k are {seen:?}."
    );
    let tighter = experiment(9_000, 7, &twice).best_hashes();
    assert!(tighter == Some(6), "With nine bits a word, the best k is 6, not {tighter:?}.");
    let crowded = experiment(100, 7, &twice).best_hashes();
    assert!(crowded == Some(1), "With ten words to a bit, the best k is {crowded:?}.");
    assert!(experiment(100, 7, &[]).best_hashes().is_none(), "An empty filter has a best k.");
}

#[check]
fn each_filter_has_a_rate_of_its_own() {
    for seed in 0..4 {
        let small = Experiment::new(Params::new(40, 3, seed).unwrap(), &numbered("k", 10));
        let set = small.filter().words()[0].count_ones();
        let (seen, expected) = (small.own_rate(), (f64::from(set) / 40.0).powi(3));
        assert!(
            (seen - expected).abs() < 1e-9,
            "With {set} of 40 bits set and 3 hashes, the rate is {expected:.4}, not {seen:.4}."
        );
    }
}

#[check]
fn the_server_runs_a_trial_for_the_page() {
    let server = Daemon::try_start(Command::new(PROGRAM).arg("--port=0")).unwrap();
    let question =
        json!({"bits": 9586, "hashes": 7, "keys": 1000, "typed": [], "seed": 1, "round": 1});
    let answer = server.post("/api/trial", question.to_string().as_bytes());
    let trial: Value = serde_json::from_slice(&answer.body).unwrap();
    Rate::of_filter(9_586, 7, 1_000)
        .assert_hits_near(trial["hits"].as_u64().unwrap() as usize, 10_000);
}
