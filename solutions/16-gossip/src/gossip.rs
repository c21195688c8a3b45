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
    let ours = Bytes::from(replica.snapshot());
    let exchange = |peer: &Client| {
        let theirs = peer.call(Method::POST, "/exchange", ours.clone(), replica.snapshot_len())?;
        Ok(replica.absorb(&theirs)?)
    };
    // Side by side, so that a silent peer's timeout delays none of the others.
    thread::scope(|scope| {
        let calls: Vec<_> = peers.iter().map(|peer| scope.spawn(|| exchange(peer))).collect();
        calls.into_iter().map(|call| call.join().expect("an exchange does not panic")).collect()
    })
}

/// The callee's side: absorbs `theirs` and answers 200 with our snapshot. A corrupt one gets a 400
/// and an incompatible one a 409, with the reason as text.
pub fn answer_exchange(replica: &Replica, theirs: &[u8]) -> Response {
    let (status, reason) = match replica.absorb(theirs) {
        Ok(()) => return web::content("application/octet-stream", replica.snapshot()),
        Err(error @ AbsorbError::Corrupt(_)) => (StatusCode::BAD_REQUEST, error),
        Err(error @ AbsorbError::Incompatible(_)) => (StatusCode::CONFLICT, error),
    };
    web::text(status, format!("{reason}\n"))
}
