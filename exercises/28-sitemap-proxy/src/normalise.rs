//! One spelling for each page.

use percent_encoding::percent_decode_str;

use crate::sitemap::target_of;

/// The path of `url`, which may be a whole URL or a request's target, with these differences gone:
/// the scheme and host; the query and fragment; percent-encoding; `.` and `..` segments; doubled and
/// trailing slashes. It begins with `/`, and letters keep their case.
pub fn normalise(url: &str) -> Vec<u8> {
    todo!()
}
