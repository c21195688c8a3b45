//! From requests to calls.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use bloom_atomic::AtomicFilter;
use bloom_filter::Probe;
use web::{Reply, Request, StatusCode, text};

use crate::Watched;

pub fn answer(watched: &Arc<Watched>, allows_drills: bool, request: &Request) -> Reply {
    let watched = Arc::clone(watched);
    let key = web::query_value(request, "key");
    match (request.method().as_str(), request.uri().path(), key.as_deref()) {
        // It reads the whole filter, which may take too long for this thread.
        ("GET" | "HEAD", "/health", _) => Reply::blocking(move || watched.health()),
        ("GET", "/test", Some(key)) => {
            text(StatusCode::OK, if watched.filter().contains(key) { "maybe\n" } else { "no\n" })
                .into()
        }
        ("POST", "/add", Some(key)) => {
            watched.filter().insert(key);
            text(StatusCode::OK, "added\n").into()
        }
        ("POST", "/drill", _) if allows_drills => Reply::blocking(move || {
            damage(watched.filter());
            text(StatusCode::OK, "cleared 1% of the bits\n")
        }),
        _ => {
            text(StatusCode::NOT_FOUND, "try GET /health, POST /add?key=KEY or GET /test?key=KEY\n")
                .into()
        }
    }
}

fn damage(filter: &AtomicFilter) {
    let bits = filter.params().bits();
    for probe in (0..bits / 100).map(|_| Probe::at(fastrand::u64(..bits))) {
        filter.words()[probe.word].fetch_and(!probe.mask, Relaxed);
    }
}
