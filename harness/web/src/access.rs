//! Who may talk to a server.

use std::env;
use std::net::{IpAddr, SocketAddr};

use hyper::header::{AUTHORIZATION, HOST, HeaderValue, ORIGIN, WWW_AUTHENTICATE};
use hyper::http::uri::Authority;
use hyper::{HeaderMap, StatusCode};
use subtle::ConstantTimeEq;

use crate::{Response, text};

/// Holds the shared token. It is not a flag, since anyone can read a process's arguments.
pub const TOKEN_VARIABLE: &str = "BLOOM_TOKEN";
const MIN_TOKEN_LENGTH: usize = 16;

/// The shared token, if the environment has one.
pub fn token() -> Option<String> {
    env::var_os(TOKEN_VARIABLE).map(|token| token.to_string_lossy().into())
}

/// The flag that says where to listen.
#[derive(Debug, clap::Args)]
pub struct Listen<const DEFAULT_PORT: u16> {
    /// Where to listen. Any address but loopback needs a shared token in BLOOM_TOKEN
    #[arg(long, value_name = "ADDR", default_value_t = ([127, 0, 0, 1], DEFAULT_PORT).into())]
    listen: SocketAddr,
}

impl<const DEFAULT_PORT: u16> Listen<DEFAULT_PORT> {
    /// That address, with the token from the environment.
    pub fn access(&self) -> Result<Access, AccessError> {
        Access::new(self.listen, token().as_deref())
    }
}

/// Why a server must not start.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum AccessError {
    /// The address is not loopback, and there is no token.
    #[error("other machines could reach {0}; set {TOKEN_VARIABLE} to a shared secret first")]
    Exposed(SocketAddr),
    /// The token could be guessed, or cannot be sent in a header.
    #[error("{TOKEN_VARIABLE} must be {MIN_TOKEN_LENGTH} or more ASCII characters, with no spaces")]
    Token,
}

/// An address that is safe to listen on: loopback, or guarded by a token.
#[derive(Debug, Clone)]
pub struct Access {
    pub(crate) address: SocketAddr,
    /// `Bearer` and the token.
    authorization: Option<HeaderValue>,
    admits_other_sites: bool,
}

impl Access {
    /// With a `token`, every request must carry it as `Authorization: Bearer TOKEN`.
    pub fn new(address: SocketAddr, token: Option<&str>) -> Result<Self, AccessError> {
        let authorization = match token {
            Some(token) => Some(bearer(token)?),
            None if address.ip().is_loopback() => None,
            None => return Err(AccessError::Exposed(address)),
        };
        Ok(Self { address, authorization, admits_other_sites: false })
    }

    /// This machine only. Port 0 is any free port.
    pub fn loopback(port: u16) -> Self {
        let address = ([127, 0, 0, 1], port).into();
        Self { address, authorization: None, admits_other_sites: false }
    }

    /// For a web site, which other sites link to and which has a host name of its own.
    pub fn as_website(self) -> Self {
        Self { admits_other_sites: true, ..self }
    }

    /// The response that turns this request away, if one must. The token is taken out of `headers`,
    /// so that no handler can log it or pass it on.
    pub(crate) fn refusal(&self, headers: &mut HeaderMap) -> Option<Response> {
        let Some(expected) = &self.authorization else {
            let reason = "without a token, this serves localhost only, and no other site's pages\n";
            let is_refused = !self.admits_other_sites && is_from_another_site(headers);
            return is_refused.then(|| text(StatusCode::FORBIDDEN, reason));
        };
        let given = headers.remove(AUTHORIZATION);
        if given.is_some_and(|given| given.as_bytes().ct_eq(expected.as_bytes()).into()) {
            return None;
        }
        let mut response = text(StatusCode::UNAUTHORIZED, "send Authorization: Bearer TOKEN\n");
        response.headers_mut().insert(WWW_AUTHENTICATE, HeaderValue::from_static("Bearer"));
        Some(response)
    }
}

pub(crate) fn bearer(token: &str) -> Result<HeaderValue, AccessError> {
    let is_fit = token.len() >= MIN_TOKEN_LENGTH && token.bytes().all(|it| it.is_ascii_graphic());
    let value = HeaderValue::try_from(format!("Bearer {token}")).ok().filter(|_| is_fit);
    let mut value = value.ok_or(AccessError::Token)?;
    value.set_sensitive(true);
    Ok(value)
}

/// Any page in the user's browser can send requests to loopback, either directly or by pointing
/// its own host name there.
fn is_from_another_site(headers: &HeaderMap) -> bool {
    let host = headers.get(HOST).map(HeaderValue::as_bytes);
    let is_foreign = |origin: &HeaderValue| origin.as_bytes().strip_prefix(b"http://") != host;
    headers.get("sec-fetch-site").is_some_and(|site| site != "none" && site != "same-origin")
        || headers.get(ORIGIN).is_some_and(is_foreign)
        || host.is_some_and(|host| !Authority::try_from(host).is_ok_and(|it| is_local(it.host())))
}

fn is_local(host: &str) -> bool {
    let address = host.trim_matches(['[', ']']).parse::<IpAddr>();
    address.is_ok_and(|it| it.is_loopback()) || host.eq_ignore_ascii_case("localhost")
}
