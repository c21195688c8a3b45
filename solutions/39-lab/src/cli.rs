//! The program, `bloomlab`.

use std::process::ExitCode;

use clap::Parser;
use web::{Access, Failure, Limits, Server};

/// Serves a page, to this machine only, on which to experiment with a Bloom filter
#[derive(Parser)]
#[command(name = "bloomlab")]
struct Arguments {
    /// The port; 0 for any that is free
    #[arg(long, default_value_t = 8039)]
    port: u16,
}

/// Runs the program.
pub fn main() -> ExitCode {
    web::exit_code("bloomlab", run(Arguments::parse()))
}

fn run(Arguments { port }: Arguments) -> Result<(), Failure> {
    // It keeps nothing and knows no secret, so a lecture's slides may link to it.
    let server = Server::bind(Access::loopback(port).as_website(), Limits::default())?;
    Ok(server.run(Box::new(crate::api::answer))?)
}
