//! Servers and clients for checks. All of them are on loopback, on ports that the system picks.

mod caller;
mod daemon;

pub use caller::{Answer, Caller, escaped};
pub use daemon::{Daemon, Refusal};
use web::{Access, Handler, Limits, Running, Server};

/// Serves `handler` from this process, for as long as the first value is kept.
pub fn serve(handler: Handler) -> (Running, Caller) {
    let limits = Limits { body: 64 << 20, ..Limits::default() };
    let running = Server::bind(Access::loopback(0).as_website(), limits)
        .expect("a port is free")
        .spawn(handler);
    let caller = Caller::new(running.address());
    (running, caller)
}
