//! The keys in the body of a batch: one to a line.

use std::borrow::Cow;

use percent_encoding::percent_decode;
use web::{Request, StatusCode};

pub const MAX_KEY: usize = 8 << 10;
pub const MAX_BODY: usize = 16 << 20;
const MAX_KEYS: usize = 1_000_000;

/// Why a request is refused.
pub type Refusal = (StatusCode, String);

/// Each line's bytes, percent-decoded if the query says `encoding=percent`. An empty line is the
/// empty key, so that answers line up with questions.
pub fn keys(request: &Request) -> Result<Vec<Cow<'_, [u8]>>, Refusal> {
    let is_encoded = match web::query_value(request, "encoding").as_deref() {
        None => false,
        Some(b"percent") => true,
        Some(_) => return Err((StatusCode::BAD_REQUEST, "the only encoding is percent".into())),
    };
    let body = request.body();
    if body.starts_with(b"\xFF\xFE") || body.starts_with(b"\xFE\xFF") {
        return Err((StatusCode::BAD_REQUEST, "the body is UTF-16; send UTF-8".into()));
    }
    let body = body.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(body);
    if memchr::memchr_iter(b'\r', body).any(|at| body.get(at + 1).is_some_and(|&it| it != b'\n')) {
        return Err((
            StatusCode::BAD_REQUEST,
            "lines must end in LF or CRLF, not a bare CR".into(),
        ));
    }
    let unended = body.last().filter(|&&last| last != b'\n').map(|_| body.len());
    let (mut keys, mut start) = (Vec::new(), 0);
    for end in memchr::memchr_iter(b'\n', body).chain(unended) {
        let line = body[start..end].strip_suffix(b"\r").unwrap_or(&body[start..end]);
        let key: Cow<_> = if is_encoded { percent_decode(line).into() } else { line.into() };
        if key.len() > MAX_KEY || keys.len() == MAX_KEYS {
            let limits = format!("a batch may have {MAX_KEYS} keys of {MAX_KEY} bytes");
            return Err((
                StatusCode::PAYLOAD_TOO_LARGE,
                format!("line {}: {limits}", keys.len() + 1),
            ));
        }
        keys.push(key);
        start = end + 1;
    }
    Ok(keys)
}
