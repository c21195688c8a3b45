//! From requests to calls. `/add`, `/check` and `/checkthenadd` follow Snawoot/bloom's protocol.

use std::sync::Arc;

use web::{Reply, Request, Response, StatusCode, text};

use crate::batch::{self, MAX_KEY, Refusal};
use crate::monitor::Monitor;
use crate::{Directory, Durable, Files};

pub struct Daemon {
    pub durable: Durable<Files<Directory>>,
    pub monitor: Monitor,
}

/// A route that may block.
type Route = fn(&Daemon, &Request) -> Result<Response, Refusal>;

impl Daemon {
    pub fn answer(self: &Arc<Self>, request: Request) -> Reply {
        let route: Route = match request.uri().path() {
            // The only route that is always quick, and so needs no thread of its own.
            "/check" => return respond(self.check(&request)).into(),
            "/add" => |daemon, request| daemon.add_one(request).map(|_| ok("ADDED\n")),
            "/checkthenadd" => |daemon, request| Ok(ok(verdict(daemon.add_one(request)? == 0))),
            "/batch/add" | "/batch/check" if request.method() != "POST" => {
                return text(StatusCode::METHOD_NOT_ALLOWED, "a batch is sent by POST\n").into();
            }
            "/batch/add" => Self::add_batch,
            "/batch/check" => Self::check_batch,
            "/health" => |daemon, _| Ok(daemon.monitor.health(daemon.durable.filter())),
            "/metrics" => |daemon, _| Ok(daemon.monitor.metrics(daemon.durable.filter())),
            "/stats" => |daemon, _| Ok(daemon.monitor.statistics(daemon.durable.filter())),
            _ => return text(StatusCode::NOT_FOUND, "try /check?e=KEY or /add?e=KEY\n").into(),
        };
        let daemon = Arc::clone(self);
        Reply::blocking(move || respond(route(&daemon, &request)))
    }

    fn check(&self, request: &Request) -> Result<Response, Refusal> {
        let is_present = self.durable.filter().contains(key(request)?);
        self.monitor.count_checks(1);
        Ok(ok(verdict(is_present)))
    }

    fn check_batch(&self, request: &Request) -> Result<Response, Refusal> {
        let keys = batch::keys(request)?;
        let mut answers = String::with_capacity(keys.len() * verdict(true).len());
        self.durable.filter().contains_each(&keys, |answer| answers.push_str(verdict(answer)));
        self.monitor.count_checks(keys.len());
        Ok(ok(answers))
    }

    fn add_one(&self, request: &Request) -> Result<usize, Refusal> {
        self.add(&[&key(request)?])
    }

    fn add_batch(&self, request: &Request) -> Result<Response, Refusal> {
        let keys = batch::keys(request)?;
        self.add(&keys.iter().map(|key| &**key).collect::<Vec<_>>())?;
        Ok(ok("ADDED\n"))
    }

    fn add(&self, keys: &[&[u8]]) -> Result<usize, Refusal> {
        let outcome = self.durable.add(keys);
        self.monitor.count_add(keys.len(), &outcome);
        outcome.map_err(|error| (StatusCode::INSUFFICIENT_STORAGE, format!("not added: {error}")))
    }
}

fn key(request: &Request) -> Result<std::borrow::Cow<'_, [u8]>, Refusal> {
    match web::query_value(request, "e") {
        Some(key) if key.len() <= MAX_KEY => Ok(key),
        Some(_) => Err((StatusCode::URI_TOO_LONG, format!("a key may have {MAX_KEY} bytes"))),
        None => Err((StatusCode::BAD_REQUEST, "give the key as ?e=KEY".into())),
    }
}

fn verdict(is_present: bool) -> &'static str {
    if is_present { "PRESENT\n" } else { "MISSING\n" }
}

fn ok(body: impl Into<web::Bytes>) -> Response {
    text(StatusCode::OK, body)
}

fn respond(outcome: Result<Response, Refusal>) -> Response {
    outcome.unwrap_or_else(|(status, reason)| text(status, reason + "\n"))
}
