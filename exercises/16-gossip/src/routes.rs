//! From requests to calls.

use std::sync::Arc;

use web::{Client, Reply, Request, StatusCode, text};

use crate::{Replica, answer_exchange, round};

pub struct Node {
    pub replica: Replica,
    pub peers: Vec<Client>,
}

impl Node {
    /// Runs a round, and returns a line for each peer that failed.
    pub fn gossip(&self) -> String {
        let outcomes = self.peers.iter().zip(round(&self.replica, &self.peers));
        let complaint = |(peer, outcome): (&Client, Result<_, _>)| {
            Some(format!("no exchange with {}: {}\n", peer.origin(), outcome.err()?))
        };
        outcomes.filter_map(complaint).collect()
    }

    pub fn answer(self: &Arc<Self>, request: Request) -> Reply {
        let node = Arc::clone(self);
        let key = web::query_value(&request, "key");
        match (request.method().as_str(), request.uri().path(), key.as_deref()) {
            ("POST", "/add", Some(key)) => {
                node.replica.add(key);
                text(StatusCode::OK, "added\n").into()
            }
            ("GET", "/test", Some(key)) => {
                text(StatusCode::OK, if node.replica.test(key) { "maybe\n" } else { "no\n" }).into()
            }
            ("POST", "/exchange", _) => {
                Reply::blocking(move || answer_exchange(&node.replica, request.body()))
            }
            ("POST", "/gossip", _) => Reply::blocking(move || match node.gossip() {
                complaints if complaints.is_empty() => text(StatusCode::OK, "done\n"),
                complaints => text(StatusCode::BAD_GATEWAY, complaints),
            }),
            _ => text(StatusCode::NOT_FOUND, "try POST /add?key=KEY or GET /test?key=KEY\n").into(),
        }
    }
}
