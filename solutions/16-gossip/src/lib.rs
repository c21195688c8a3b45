//! One set on several machines, with no leader: each takes writes, and they swap what they know.

pub mod cli;
mod gossip;
mod replica;
mod routes;

pub use gossip::{ExchangeError, answer_exchange, round};
pub use replica::{AbsorbError, Replica};
