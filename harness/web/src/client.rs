//! Talking to one other server. It follows no redirect and uses no proxy.

use std::error::Error;
use std::str::FromStr;
use std::sync::LazyLock;
use std::time::Duration;
use std::{fmt, iter};

use bytes::Bytes;
use http_body_util::{BodyExt, Either, Full, LengthLimitError, Limited};
use hyper::body::Incoming;
use hyper::header::{AUTHORIZATION, CONNECTION, HeaderValue};
use hyper::http::uri::{Authority, Scheme};
use hyper::{HeaderMap, Method, StatusCode, Uri, Version};
use hyper_util::client::legacy::{self, connect::HttpConnector};
use hyper_util::rt::{TokioExecutor, TokioTimer};
use tokio::runtime::{Builder, Runtime};
use tokio::time::timeout;

use crate::access::bearer;
use crate::message::{Timing, outgoing};
use crate::{AccessError, Reply, Request, Response, text};

/// Headers that describe one connection, which a proxy must not pass on (RFC 9110, 7.6.1).
const HOP_BY_HOP: [&str; 7] = [
    "connection",
    "keep-alive",
    "proxy-authorization",
    "proxy-connection",
    "te",
    "transfer-encoding",
    "upgrade",
];

static RUNTIME: LazyLock<Runtime> = LazyLock::new(|| {
    Builder::new_multi_thread().worker_threads(1).enable_all().build().expect("a thread can start")
});

/// A server's address, written `http://host:port` or `host:port`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Origin(Authority);

impl FromStr for Origin {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let host = text.strip_prefix("http://").unwrap_or(text).trim_end_matches('/');
        host.parse().map(Self).map_err(|_| "expected http://HOST:PORT, with no path (and no https)")
    }
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "http://{}", self.0)
    }
}

/// Why there is no response, or not the one that was wanted.
#[derive(Debug, thiserror::Error)]
pub enum ClientError {
    /// The connection could not be made, or broke; or the request was malformed.
    #[error("{0}")]
    Failed(String),
    /// The time ran out.
    #[error("no answer within {0:?}")]
    TimedOut(Duration),
    /// The body is over the limit.
    #[error("the answer is longer than {0} bytes")]
    TooLarge(usize),
    /// The status is not 200. The text is the start of the body.
    #[error("the answer was {0}: {1:?}")]
    Status(StatusCode, String),
}

/// Sends every request to one [`Origin`], whatever host the request itself names.
#[derive(Clone)]
pub struct Client {
    pool: legacy::Client<HttpConnector, Full<Bytes>>,
    origin: Origin,
    authorization: Option<HeaderValue>,
    patience: Duration,
}

impl Client {
    /// A client that gives up on a request after `patience`.
    pub fn new(origin: Origin, patience: Duration) -> Self {
        let mut connector = HttpConnector::new();
        connector.set_nodelay(true);
        let mut pool = legacy::Client::builder(TokioExecutor::new());
        // Well inside most servers' idle limits, so that a request rarely meets a closing connection.
        pool.pool_timer(TokioTimer::new()).pool_idle_timeout(Duration::from_secs(2));
        Self { pool: pool.build(connector), origin, authorization: None, patience }
    }

    /// Sends `token`, if there is one, with every request.
    pub fn with_token(self, token: Option<&str>) -> Result<Self, AccessError> {
        Ok(Self { authorization: token.map(bearer).transpose()?, ..self })
    }

    /// Where the requests go.
    pub fn origin(&self) -> &Origin {
        &self.origin
    }

    /// Waits for the body of a 200 response, of at most `limit` bytes.
    pub fn call(
        &self,
        method: Method,
        target: &str,
        body: Bytes,
        limit: usize,
    ) -> Result<Bytes, ClientError> {
        let request = hyper::Request::builder().method(method).uri(target).body(body);
        let (head, body) = self.send(request.map_err(|it| failed(&it))?, limit)?.into_parts();
        if head.status != StatusCode::OK {
            let start = String::from_utf8_lossy(&body[..body.len().min(200)]);
            return Err(ClientError::Status(head.status, start.trim().to_owned()));
        }
        Ok(body)
    }

    /// Waits for any response, with a body of at most `limit` bytes.
    pub fn send(&self, request: Request, limit: usize) -> Result<Response, ClientError> {
        let exchange = async {
            let (head, body) = self.begin(request).await?.into_parts();
            match Limited::new(body, limit).collect().await {
                Ok(body) => Ok(Response::from_parts(head, body.to_bytes())),
                Err(error) if error.is::<LengthLimitError>() => Err(ClientError::TooLarge(limit)),
                Err(error) => Err(failed(&*error)),
            }
        };
        RUNTIME.block_on(self.patiently(exchange))
    }

    /// Passes `request` on as a proxy does, and streams the response back. Failing that, the
    /// reply is a 502 or a 504.
    pub fn relay(&self, mut request: Request) -> Reply {
        let client = self.clone();
        remove_hop_by_hop(request.headers_mut());
        *request.version_mut() = Version::HTTP_11;
        Reply(Timing::Relayed(Box::pin(async move {
            let status = match client.patiently(client.begin(request)).await {
                Ok(mut response) => {
                    remove_hop_by_hop(response.headers_mut());
                    *response.version_mut() = Version::HTTP_11;
                    return response.map(Either::Right);
                }
                Err(ClientError::TimedOut(_)) => StatusCode::GATEWAY_TIMEOUT,
                Err(_) => StatusCode::BAD_GATEWAY,
            };
            outgoing(text(status, "the upstream server did not answer\n"))
        })))
    }

    async fn begin(&self, mut request: Request) -> Result<hyper::Response<Incoming>, ClientError> {
        let target = request.uri().path_and_query().map_or("/", |it| it.as_str());
        let uri = Uri::builder().scheme(Scheme::HTTP).authority(self.origin.0.clone());
        *request.uri_mut() = uri.path_and_query(target).build().map_err(|it| failed(&it))?;
        request.headers_mut().extend(self.authorization.clone().map(|it| (AUTHORIZATION, it)));
        self.pool.request(request.map(Full::new)).await.map_err(|it| failed(&it))
    }

    async fn patiently<T>(
        &self,
        work: impl Future<Output = Result<T, ClientError>>,
    ) -> Result<T, ClientError> {
        timeout(self.patience, work).await.map_err(|_| ClientError::TimedOut(self.patience))?
    }
}

/// The root cause is the one that a person can act on.
fn failed(error: &(dyn Error + 'static)) -> ClientError {
    let causes = iter::successors(Some(error), |&error| error.source());
    ClientError::Failed(causes.last().unwrap_or(error).to_string())
}

fn remove_hop_by_hop(headers: &mut HeaderMap) {
    let lists = headers.get_all(CONNECTION).iter().filter_map(|list| list.to_str().ok());
    let named: Vec<_> = lists.flat_map(|list| list.split(',')).map(str::to_owned).collect();
    for name in named.iter().map(|name| name.trim()).chain(HOP_BY_HOP) {
        headers.remove(name);
    }
}
