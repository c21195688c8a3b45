//! Both ends of the two requests. There is no route that takes a password or a whole digest.

use bloom_filter::BloomFilter;
use web::{Bytes, Client, Handler, Method, StatusCode, text};

use crate::{CheckError, Entry, List, Prefix, Remote};

/// More than the filter of the longest list that can be read.
const MAX_ANSWER: usize = 64 << 20;

pub fn handler(list: List) -> Handler {
    let snapshot = Bytes::from(bloom_snapshot::encode(&list.filter()));
    Box::new(move |request| {
        let path = request.uri().path();
        let response = match path.strip_prefix("/range/").map(Prefix::parse) {
            Some(Some(prefix)) => {
                // As in the Pwned Passwords API, the lines leave the prefix out.
                let line = |entry: &Entry| format!("{}\n", &entry.to_string()[5..]);
                text(StatusCode::OK, list.range(prefix).iter().map(line).collect::<String>())
            }
            Some(None) => text(StatusCode::BAD_REQUEST, "send five hex digits, and never more\n"),
            None if path == "/filter" => web::content("application/octet-stream", snapshot.clone()),
            None => text(StatusCode::NOT_FOUND, "try /filter or /range/5BAA6\n"),
        };
        response.into()
    })
}

impl Remote for Client {
    fn filter(&self) -> Result<BloomFilter, CheckError> {
        bloom_snapshot::decode(&get(self, "/filter")?).map_err(|error| failed(self, error))
    }

    fn range(&self, prefix: Prefix) -> Result<Vec<Entry>, CheckError> {
        let body = get(self, &format!("/range/{prefix}"))?;
        let entry = |line| format!("{prefix}{line}").parse().map_err(|error| failed(self, error));
        String::from_utf8_lossy(&body).lines().map(entry).collect()
    }
}

fn get(server: &Client, target: &str) -> Result<Bytes, CheckError> {
    server
        .call(Method::GET, target, Bytes::new(), MAX_ANSWER)
        .map_err(|error| failed(server, error))
}

fn failed(server: &Client, error: impl std::fmt::Display) -> CheckError {
    CheckError(format!("{}: {error}", server.origin()))
}
