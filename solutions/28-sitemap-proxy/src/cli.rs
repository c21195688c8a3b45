//! The program, `bloomproxy`.

use std::num::NonZeroU64;
use std::process::ExitCode;
use std::sync::Arc;
use std::time::Duration;

use clap::Parser;
use web::{Client, Failure, Limits, Listen, Origin, Server};

use crate::Gate;

const PATIENCE: Duration = Duration::from_secs(60);
const MAX_UPLOAD: usize = 32 << 20;

/// A reverse proxy that answers 404 itself for pages that are not in the upstream's sitemap
///
/// It speaks plain HTTP/1.1 on both sides, with no WebSockets. A request's body may have 32 MiB;
/// responses are streamed. A page that is newer than the last refresh gets a 404 too.
#[derive(Parser)]
#[command(name = "bloomproxy")]
struct Arguments {
    /// The server to stand in front of, as http://HOST:PORT
    upstream: Origin,
    /// A folder whose every page is in the sitemap, such as /products; give it once for each
    #[arg(long = "guard", value_name = "FOLDER", required = true)]
    guarded: Vec<String>,
    /// Where the upstream keeps its sitemap or sitemap index
    #[arg(long, value_name = "PATH", default_value = "/sitemap.xml")]
    sitemap: String,
    /// Seconds between refreshes
    #[arg(long, value_name = "SECONDS", default_value = "300")]
    every: NonZeroU64,
    #[command(flatten)]
    listen: Listen<8028>,
}

/// Runs the program.
pub fn main() -> ExitCode {
    web::exit_code("bloomproxy", run(Arguments::parse()))
}

fn run(Arguments { upstream, guarded, sitemap, every, listen }: Arguments) -> Result<(), Failure> {
    let limits = Limits { body: MAX_UPLOAD, ..Limits::default() };
    let server = Server::bind(listen.access()?.as_website(), limits)?;
    let gate = Arc::new(Gate::new(Client::new(upstream, PATIENCE), &guarded));
    let refreshed = Arc::clone(&gate);
    let refresh = move || match refreshed.refresh(&sitemap) {
        Ok(pages) => eprintln!("the sitemap lists {pages} pages"),
        Err(error) => eprintln!("{error}; trying again in {every} s"),
    };
    web::every(Duration::from_secs(every.get()), Box::new(refresh));
    Ok(server.run(Box::new(move |request| gate.answer(request)))?)
}
