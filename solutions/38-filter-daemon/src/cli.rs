//! The program, `bloomserve`.

use std::num::NonZeroU64;
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use clap::Parser;
use web::{Failure, Limits, Listen, Server};

use crate::batch::MAX_BODY;
use crate::monitor::Monitor;
use crate::routes::Daemon;
use crate::{Directory, Opened, open};

/// Serves one Bloom filter over HTTP, and keeps it on disk
///
/// GET /add?e=KEY, /check?e=KEY and /checkthenadd?e=KEY take one key. POST /batch/add and
/// /batch/check take one to a line. /stats, /metrics and /health say how it is doing. An add is on
/// disk before it is acknowledged.
#[derive(Parser)]
#[command(name = "bloomserve")]
struct Arguments {
    /// The folder that holds the filter; it is made if there is none
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    #[command(flatten)]
    listen: Listen<8889>,
    /// How many keys it will hold [default: as stored, or 10000000]
    #[arg(long, value_name = "N")]
    capacity: Option<u64>,
    /// The false-positive rate when full [default: as stored, or 0.001]
    #[arg(long, value_name = "P")]
    rate: Option<f64>,
    /// Seconds between snapshots. SIGUSR1 and shutdown take one too
    #[arg(long, value_name = "SECONDS", default_value = "300")]
    snapshot_every: NonZeroU64,
}

/// Runs the program.
pub fn main() -> ExitCode {
    web::exit_code("bloomserve", run(Arguments::parse()))
}

fn run(
    Arguments { folder, listen, capacity, rate, snapshot_every }: Arguments,
) -> Result<(), Failure> {
    let server = Server::bind(listen.access()?, Limits { body: MAX_BODY, ..Limits::default() })?;
    // Before the slow load, as an unhandled SIGUSR1 kills. One request waiting is as good as many.
    let (request_snapshot, requests) = mpsc::sync_channel(1);
    server.on_user_signal(Box::new(move || request_snapshot.try_send(()).unwrap_or(())))?;

    let Opened { durable, settings } = Directory::lock(&folder)
        .and_then(|directory| open(directory, capacity, rate))
        .map_err(|error| format!("{}: {error}", folder.display()))?;
    let daemon = Arc::new(Daemon { durable, monitor: Monitor::new(settings) });
    let (saving, serving) = (Arc::clone(&daemon), Arc::clone(&daemon));
    thread::spawn(move || {
        keep_saving(&saving, &requests, Duration::from_secs(snapshot_every.get()))
    });
    server.run(Box::new(move |request| serving.answer(request)))?;
    let saved = daemon.durable.checkpoint();
    Ok(saved.map_err(|error| format!("no last snapshot: {error}; the log still has every key"))?)
}

fn keep_saving(daemon: &Daemon, requests: &Receiver<()>, pause: Duration) {
    loop {
        let is_on_request = match requests.recv_timeout(pause) {
            Err(RecvTimeoutError::Disconnected) => return,
            request => request.is_ok(),
        };
        let start = Instant::now();
        let outcome = daemon.durable.checkpoint();
        daemon.monitor.count_snapshot(&outcome);
        match outcome {
            Ok(()) if is_on_request => {
                eprintln!("the snapshot is up to date ({:.1?})", start.elapsed())
            }
            Ok(()) => {}
            Err(error) => eprintln!("no snapshot: {error}; the log still has every key"),
        }
    }
}
