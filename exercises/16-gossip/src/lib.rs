//! One set on several machines, with no leader: each takes writes, and they swap what they know.
#![allow(unused, reason = "the todo!()s use nothing yet; remove this line when they are gone")]

pub mod cli;
mod gossip;
mod replica;
mod routes;

pub use gossip::{ExchangeError, answer_exchange, round};
pub use replica::{AbsorbError, Replica};
