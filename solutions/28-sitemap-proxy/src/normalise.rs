//! One spelling for each page.

use percent_encoding::percent_decode_str;

use crate::sitemap::target_of;

/// The path of `url`, which may be a whole URL or a request's target, with these differences gone:
/// the scheme and host; the query and fragment; percent-encoding; `.` and `..` segments; doubled and
/// trailing slashes. It begins with `/`, and letters keep their case.
pub fn normalise(url: &str) -> Vec<u8> {
    // Cut before decoding: `%3F` is a question mark in a name, not the start of a query.
    let path = target_of(url).split('?').next().unwrap_or_default();
    let decoded: Vec<u8> = percent_decode_str(path).collect();
    let mut segments = Vec::new();
    for segment in decoded.split(|&byte| byte == b'/') {
        match segment {
            b"" | b"." => {}
            b".." => drop(segments.pop()),
            name => segments.push(name),
        }
    }
    [&b"/"[..], &segments.join(&b'/')].concat()
}
