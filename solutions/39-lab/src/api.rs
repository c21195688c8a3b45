//! The page and its three calls. Each call describes the whole filter, so nothing is kept here.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use bloom_filter::mix;
use bloom_toolkit::Params;
use serde_json::{Value, json};
use web::header::{CONTENT_SECURITY_POLICY, HeaderValue};
use web::{Reply, Request, StatusCode, content, text};

use crate::{Experiment, Trial, random_words};

const BITS: RangeInclusive<u64> = 8..=65_536;
const HASHES: RangeInclusive<u32> = 1..=16;
const MAX_KEYS: usize = 10_000;
const MAX_TYPED_WORDS: usize = 200;
const MAX_WORD_LENGTH: usize = 40;
const STRANGERS: u32 = 10_000;

#[derive(serde::Deserialize)]
struct Question {
    bits: u64,
    hashes: u32,
    /// How many random words the filter holds, beside the `typed` ones.
    keys: usize,
    typed: Vec<String>,
    /// The word whose bits to show.
    word: Option<String>,
    /// Picks the filter's hash and its random words.
    seed: u32,
    /// Picks the words of a trial.
    round: u32,
}

pub fn answer(request: Request) -> Reply {
    let call = match request.uri().path() {
        "/" => return asset("text/html; charset=utf-8", include_str!("page/index.html")),
        "/lab.css" => return asset("text/css", include_str!("page/lab.css")),
        "/lab.js" => return asset("text/javascript", include_str!("page/lab.js")),
        "/draw.js" => return asset("text/javascript", include_str!("page/draw.js")),
        "/api/filter" => Question::filter,
        "/api/trial" => Question::trial,
        "/api/curves" => Question::curves,
        _ => return text(StatusCode::NOT_FOUND, "Not Found\n").into(),
    };
    Reply::blocking(move || match Question::parse(request.body()) {
        Ok(question) => content("application/json", call(&question).to_string()),
        Err(reason) => text(StatusCode::BAD_REQUEST, reason),
    })
}

fn asset(media_type: &'static str, body: &'static str) -> Reply {
    let mut response = content(media_type, body);
    let policy = HeaderValue::from_static("default-src 'self'; img-src data:");
    response.headers_mut().insert(CONTENT_SECURITY_POLICY, policy);
    response.into()
}

impl Question {
    fn parse(body: &[u8]) -> Result<Self, String> {
        let question: Self = serde_json::from_slice(body).map_err(|error| error.to_string())?;
        let Self { bits, hashes, keys, typed, word, .. } = &question;
        if !BITS.contains(bits) {
            Err(format!("m must be from {} to {}.", BITS.start(), BITS.end()))
        } else if !HASHES.contains(hashes) {
            Err(format!("k must be from {} to {}.", HASHES.start(), HASHES.end()))
        } else if *keys > MAX_KEYS {
            Err(format!("n must be at most {MAX_KEYS}."))
        } else if typed.len() > MAX_TYPED_WORDS {
            Err(format!("You can add {MAX_TYPED_WORDS} words of your own."))
        } else if typed.iter().chain(word).any(|word| word.chars().count() > MAX_WORD_LENGTH) {
            Err(format!("A word may have {MAX_WORD_LENGTH} characters."))
        } else {
            Ok(question)
        }
    }

    fn filter(&self) -> Value {
        let experiment = self.experiment(self.hashes, self.total_keys());
        let filter = experiment.filter();
        let is_set = |bit: u64| filter.words()[bit as usize / 64] >> (bit % 64) & 1 == 1;
        let lookup = self.word.as_ref().map(|word| {
            let positions: Vec<_> = filter.params().positions(word.as_bytes()).collect();
            json!({ "word": word, "positions": positions, "verdict": experiment.verdict(word) })
        });
        json!({
            "bits": (0..self.bits).map(|bit| if is_set(bit) { '1' } else { '0' }).collect::<String>(),
            "keys": experiment.keys(),
            "predicted": experiment.predicted_rate(),
            "own": experiment.own_rate(),
            "bestHashes": experiment.best_hashes(),
            "lookup": lookup,
        })
    }

    fn trial(&self) -> Value {
        let trial = self.try_strangers(&self.experiment(self.hashes, self.total_keys()));
        json!({
            "strangers": trial.strangers,
            "hits": trial.false_positives.len(),
            "examples": trial.false_positives.iter().take(4).collect::<Vec<_>>(),
            "skipped": trial.skipped,
            "observed": observed(&trial),
        })
    }

    fn curves(&self) -> Value {
        let point = |x: usize, experiment: Experiment| {
            let observed = observed(&self.try_strangers(&experiment));
            json!({ "x": x, "predicted": experiment.predicted_rate(), "observed": observed })
        };
        let keys = self.total_keys();
        let loads = (0..=12).map(|step| step * keys.div_ceil(6).max(1));
        json!({
            "keys": loads.map(|n| point(n, self.experiment(self.hashes, n))).collect::<Value>(),
            "hashes": HASHES.map(|k| point(k as usize, self.experiment(k, keys))).collect::<Value>(),
        })
    }

    fn total_keys(&self) -> usize {
        self.keys + self.typed.iter().collect::<HashSet<_>>().len()
    }

    /// Holds `keys` different words: the typed ones, and then random ones.
    fn experiment(&self, hashes: u32, keys: usize) -> Experiment {
        let params = Params::new(self.bits, hashes, self.seed.into()).expect("they are in range");
        let mut seen = HashSet::new();
        let words = self.typed.iter().cloned().chain(random_words(mix(self.seed.into())));
        let words: Vec<_> = words.filter(|word| seen.insert(word.clone())).take(keys).collect();
        Experiment::new(params, &words)
    }

    fn try_strangers(&self, experiment: &Experiment) -> Trial {
        // Never the members' seed, which is below 2³² before it is mixed.
        let seed = mix(1 << 32 | u64::from(self.round));
        experiment.trial(&mut random_words(seed), STRANGERS)
    }
}

fn observed(trial: &Trial) -> Option<Value> {
    let (rate, interval) = trial.estimate()?;
    Some(json!({ "rate": rate, "low": interval.low, "high": interval.high }))
}
