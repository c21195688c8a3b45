//! Requests and responses.

use std::borrow::Cow;
use std::pin::Pin;

use bytes::Bytes;
use http_body_util::{Either, Full};
use hyper::StatusCode;
use hyper::body::Incoming;
use hyper::header::{CONTENT_TYPE, HeaderValue};
use percent_encoding::percent_decode_str;

/// A request, with the whole of its body.
pub type Request = hyper::Request<Bytes>;
/// A response, with the whole of its body.
pub type Response = hyper::Response<Bytes>;

/// A response whose body may still be arriving from another server.
pub(crate) type Outgoing = hyper::Response<Either<Full<Bytes>, Incoming>>;

/// A handler's answer: a [`Response`], or a way to get one without holding up other requests.
pub struct Reply(pub(crate) Timing);

pub(crate) enum Timing {
    Now(Response),
    Blocking(Box<dyn FnOnce() -> Response + Send>),
    Relayed(Pin<Box<dyn Future<Output = Outgoing> + Send>>),
}

impl Reply {
    /// Runs `work` on a thread that is free to wait or to compute for long.
    pub fn blocking(work: impl FnOnce() -> Response + Send + 'static) -> Self {
        Self(Timing::Blocking(Box::new(work)))
    }
}

impl From<Response> for Reply {
    fn from(response: Response) -> Self {
        Self(Timing::Now(response))
    }
}

pub(crate) fn outgoing(response: Response) -> Outgoing {
    response.map(|body| Either::Left(Full::new(body)))
}

/// A plain-text response.
pub fn text(status: StatusCode, body: impl Into<Bytes>) -> Response {
    let mut response = content("text/plain; charset=utf-8", body);
    *response.status_mut() = status;
    response
}

/// A 200 response of the given media type.
pub fn content(media_type: &'static str, body: impl Into<Bytes>) -> Response {
    let mut response = Response::new(body.into());
    response.headers_mut().insert(CONTENT_TYPE, HeaderValue::from_static(media_type));
    response
}

/// The first value of `name` in the query, as bytes. `%XX` is decoded and `+` is a space.
pub fn query_value<'a>(request: &'a Request, name: &str) -> Option<Cow<'a, [u8]>> {
    // Not `form_urlencoded`, which would make all keys that are not UTF-8 alike.
    let mut pairs = request.uri().query()?.split('&');
    let value = pairs.find_map(|pair| pair.strip_prefix(name)?.strip_prefix('='))?;
    Some(if value.contains('+') {
        percent_decode_str(&value.replace('+', " ")).collect()
    } else {
        percent_decode_str(value).into()
    })
}
