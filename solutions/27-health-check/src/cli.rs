//! The program, `bloomhealth`.

use std::process::ExitCode;
use std::sync::Arc;

use bloom_atomic::AtomicFilter;
use clap::Parser;
use web::{Failure, Limits, Listen, Server};

use crate::{SENTINELS, Watched, routes};

/// Serves a Bloom filter from memory, with a health check that means something
///
/// POST /add?key=KEY adds a key, and GET /test?key=KEY answers "maybe" or "no". GET /health answers
/// 200, or 500 with the reason.
#[derive(Parser)]
#[command(name = "bloomhealth")]
struct Arguments {
    #[command(flatten)]
    listen: Listen<8027>,
    /// How many keys it will hold
    #[arg(long, default_value_t = 1_000_000)]
    capacity: u64,
    /// The false-positive rate when full; at most 0.5
    #[arg(long, default_value_t = 0.01)]
    rate: f64,
    /// Let POST /drill clear 1% of the bits, to try out your alerts
    #[arg(long)]
    drills: bool,
}

/// Runs the program.
pub fn main() -> ExitCode {
    web::exit_code("bloomhealth", run(Arguments::parse()))
}

fn run(Arguments { listen, capacity, rate, drills }: Arguments) -> Result<(), Failure> {
    if rate > 0.5 {
        return Err("the rate must be at most 0.5, or a sound filter would look overfull".into());
    }
    let keys = capacity.saturating_add(SENTINELS.into());
    let params = bloom_sizing::params_for(keys, rate, fastrand::u64(..))?;
    let watched = Arc::new(Watched::new(AtomicFilter::new(params)));
    let server = Server::bind(listen.access()?, Limits::default())?;
    Ok(server.run(Box::new(move |request| routes::answer(&watched, drills, &request)))?)
}
