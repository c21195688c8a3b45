//! The program, `bloomgossip`.

use std::process::ExitCode;
use std::sync::Arc;
use std::time::Duration;

use clap::Parser;
use web::{Client, Failure, Limits, Listen, Origin, Server};

use crate::Replica;
use crate::routes::Node;

const PATIENCE: Duration = Duration::from_secs(20);

/// Keeps a Bloom filter in memory, and in step with its peers
///
/// POST /add?key=KEY adds a key, GET /test?key=KEY answers "maybe" or "no", and POST /gossip runs a
/// round at once. All peers need the same capacity, rate, seed and BLOOM_TOKEN. The token is sent
/// in the clear, so keep to a network that you trust.
#[derive(Parser)]
#[command(name = "bloomgossip")]
struct Arguments {
    #[command(flatten)]
    listen: Listen<8016>,
    /// A node to exchange snapshots with, as HOST:PORT; give it once for each
    #[arg(long = "peer", value_name = "ADDR")]
    peers: Vec<Origin>,
    /// Seconds between rounds; 0 for rounds on request only
    #[arg(long, value_name = "SECONDS", default_value_t = 30)]
    every: u64,
    /// How many keys all the nodes will hold between them
    #[arg(long, default_value_t = 1_000_000)]
    capacity: u64,
    /// The false-positive rate when full
    #[arg(long, default_value_t = 0.01)]
    rate: f64,
    /// The seed of the hash
    #[arg(long, default_value_t = 0)]
    seed: u64,
}

/// Runs the program.
pub fn main() -> ExitCode {
    web::exit_code("bloomgossip", run(Arguments::parse()))
}

fn run(Arguments { listen, peers, every, capacity, rate, seed }: Arguments) -> Result<(), Failure> {
    let access = listen.access()?;
    let replica = Replica::new(bloom_sizing::params_for(capacity, rate, seed)?);
    let peers = peers
        .into_iter()
        .map(|peer| Client::new(peer, PATIENCE).with_token(web::token().as_deref()));
    let node = Arc::new(Node { replica, peers: peers.collect::<Result<_, _>>()? });
    let server =
        Server::bind(access, Limits { body: node.replica.snapshot_len(), ..Limits::default() })?;
    if every > 0 {
        let node = Arc::clone(&node);
        web::every(Duration::from_secs(every), Box::new(move || eprint!("{}", node.gossip())));
    }
    Ok(server.run(Box::new(move |request| node.answer(request)))?)
}
