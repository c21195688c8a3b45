//! The exchange: `POST /exchange` carries the caller's snapshot, and the response the callee's.

use std::thread;

use web::{Bytes, Client, ClientError, Method, Response, StatusCode};

use crate::{AbsorbError, Replica};

/// Why a peer was not heard from.
#[derive(Debug, thiserror::Error)]
pub enum ExchangeError {
    /// It did not answer, or it refused our snapshot.
    #[error(transparent)]
    Call(#[from] ClientError),
    /// We refused its snapshot.
    #[error(transparent)]
    Absorb(#[from] AbsorbError),
}

/// Exchanges snapshots with each of `peers`, and says how each went, in their order. One that fails
/// does not stop the rest, and no response is read past the length of a snapshot.
pub fn round(replica: &Replica, peers: &[Client]) -> Vec<Result<(), ExchangeError>> {
    todo!()
}

/// The callee's side: absorbs `theirs` and answers 200 with our snapshot. A corrupt one gets a 400
/// and an incompatible one a 409, with the reason as text.
pub fn answer_exchange(replica: &Replica, theirs: &[u8]) -> Response {
    todo!()
}
