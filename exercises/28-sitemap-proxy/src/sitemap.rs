//! Fetches and parses sitemaps and sitemap indexes (sitemaps.org).

use std::collections::BTreeSet;
use std::io::Read;

use flate2::read::MultiGzDecoder;
use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};
use roxmltree::{Document, Node};
use web::{Bytes, Client, Method};

/// The protocol's own limits on one file's size, and on the files of an index.
const MAX_FILE_BYTES: usize = 50 << 20;
const MAX_FILES: usize = 50_000;
/// All URLs are held until they can be counted.
const MAX_URL_BYTES: usize = 1 << 30;
const NOT_IN_A_TARGET: &AsciiSet = &CONTROLS.add(b' ').add(b'"').add(b'<').add(b'>').add(b'`');

/// A site's list of its pages.
#[derive(Debug, Default)]
pub struct Sitemap {
    /// Their URLs as written. There is at least one.
    pub pages: Vec<String>,
    /// The targets of the files that listed them, and of the indexes that listed those.
    pub files: BTreeSet<String>,
}

/// Why there is no complete list.
#[derive(Debug, thiserror::Error)]
#[error("cannot use the sitemap {file}: {cause}")]
pub struct SitemapError {
    file: String,
    cause: String,
}

/// Reads the sitemap at `target`, or every one that the index there leads to.
///
/// All of them come from `upstream`, whatever host an index names. Usually that is the site's
/// public name, which leads back to this proxy.
pub fn read_sitemap(upstream: &Client, target: &str) -> Result<Sitemap, SitemapError> {
    let (mut sitemap, mut unread, mut url_bytes) = (Sitemap::default(), vec![target.to_owned()], 0);
    while let Some(url) = unread.pop() {
        // Without its slash, `sitemap.xml` would be taken for the name of a host.
        let path = target_of(&url);
        let slash = if path.starts_with('/') { "" } else { "/" };
        let file = format!("{slash}{}", utf8_percent_encode(path, NOT_IN_A_TARGET));
        if !sitemap.files.insert(file.clone()) {
            continue;
        }
        let failed = |cause| SitemapError { file: file.clone(), cause };
        let (kind, urls) = fetch(upstream, &file).and_then(|xml| parse(&xml)).map_err(failed)?;
        url_bytes += urls.iter().map(|url| size_of::<String>() + url.len()).sum::<usize>();
        match kind {
            Kind::Index => unread.extend(urls),
            Kind::Pages => sitemap.pages.extend(urls),
        }
        if sitemap.files.len() + unread.len() > 1 + MAX_FILES || url_bytes > MAX_URL_BYTES {
            return Err(failed(format!("the site has over {MAX_FILES} sitemaps or 1 GiB of URLs")));
        }
    }
    if sitemap.pages.is_empty() {
        // More likely a broken generator than a site with no pages.
        return Err(SitemapError { file: target.into(), cause: "it lists no pages".into() });
    }
    Ok(sitemap)
}

/// `url` without its scheme, host and fragment.
pub(crate) fn target_of(url: &str) -> &str {
    let url = url.split('#').next().unwrap_or_default();
    match url.split_once("://") {
        Some((scheme, rest)) if !scheme.contains(['/', '?']) => {
            rest.find(['/', '?']).map_or("/", |start| &rest[start..])
        }
        _ => url,
    }
}

fn fetch(upstream: &Client, target: &str) -> Result<String, String> {
    let response = upstream.call(Method::GET, target, Bytes::new(), MAX_FILE_BYTES);
    let mut body = Vec::from(response.map_err(|error| error.to_string())?);
    if body.starts_with(&[0x1F, 0x8B]) {
        let mut unpacked = Vec::new();
        let mut reader = MultiGzDecoder::new(&body[..]).take(MAX_FILE_BYTES as u64 + 1);
        reader.read_to_end(&mut unpacked).map_err(|error| error.to_string())?;
        body = unpacked;
    }
    if body.len() > MAX_FILE_BYTES {
        return Err("it unpacks to more than 50 MiB".into());
    }
    String::from_utf8(body).map_err(|error| format!("a sitemap must be UTF-8: {error}"))
}

enum Kind {
    Index,
    Pages,
}

fn parse(xml: &str) -> Result<(Kind, Vec<String>), String> {
    let document = Document::parse(xml.trim_start()).map_err(|error| error.to_string())?;
    let root = document.root_element();
    let kind = match root.tag_name().name() {
        "sitemapindex" => Kind::Index,
        "urlset" => Kind::Pages,
        other => return Err(format!("it begins with <{other}>, not <urlset> or <sitemapindex>")),
    };
    let locations = root.children().flat_map(|entry| entry.children());
    let text_of = |node: Node| -> String {
        node.children().filter(Node::is_text).filter_map(|text| text.text()).collect()
    };
    let urls = locations.filter(|node| node.tag_name().name() == "loc").map(text_of);
    Ok((kind, urls.map(|url| url.trim().to_owned()).collect()))
}
