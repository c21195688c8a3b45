//! Decides which requests reach the upstream.

use std::sync::Arc;

use bloom_filter::BloomFilter;
use bloom_reload::SwapCell;
use bloom_sizing::params_for;
use web::header::{CACHE_CONTROL, HeaderValue};
use web::{Client, Method, Reply, Request, StatusCode};

use crate::{SitemapError, normalise, read_sitemap};

/// The share of requests for unknown pages that get through.
const RATE: f64 = 0.001;

/// Stands in front of one upstream server.
pub struct Gate {
    upstream: Client,
    /// The folders for which the sitemap is complete, normalised.
    guarded: Vec<Vec<u8>>,
    /// The pages that exist, normalised; or `None` until a sitemap has been read.
    known: SwapCell<Option<BloomFilter>>,
}

impl Gate {
    /// A gate for the pages inside the `guarded` folders. It has read no sitemap yet.
    pub fn new(upstream: Client, guarded: &[String]) -> Self {
        let guarded = guarded.iter().map(|folder| normalise(folder)).collect();
        Self { upstream, guarded, known: SwapCell::new(None) }
    }

    /// Replaces the known pages with the pages and the files of the sitemap at `target`, in a filter
    /// sized for them, and returns the number of pages. An error changes nothing.
    pub fn refresh(&self, target: &str) -> Result<usize, SitemapError> {
        let sitemap = read_sitemap(&self.upstream, target)?;
        let count = sitemap.pages.len() + sitemap.files.len();
        let params = params_for(count as u64, RATE, 0).expect("a sitemap's size is within limits");
        let mut filter = BloomFilter::new(params);
        for url in sitemap.pages.iter().chain(&sitemap.files) {
            filter.insert(&normalise(url));
        }
        self.known.replace(Arc::new(Some(filter)));
        Ok(sitemap.pages.len())
    }

    /// Answers 404, marked `Cache-Control: no-store`, to a GET or HEAD of a guarded page that is
    /// known not to exist. Relays everything else as it came. It never waits for a refresh.
    pub fn answer(&self, request: Request) -> Reply {
        let path = normalise(request.uri().path());
        let is_read = matches!(*request.method(), Method::GET | Method::HEAD);
        let is_unknown =
            || self.known.read(|known| known.as_ref().is_some_and(|pages| !pages.contains(&path)));
        if !(is_read && self.guards(&path) && is_unknown()) {
            return self.upstream.relay(request);
        }
        let mut response = web::text(StatusCode::NOT_FOUND, "Not Found\n");
        // The page may be newer than the sitemap, and a cache would outlast the next refresh.
        response.headers_mut().insert(CACHE_CONTROL, HeaderValue::from_static("no-store"));
        response.into()
    }

    /// Whether the normalised `path` is inside a guarded folder. The folder's own page is not.
    fn guards(&self, path: &[u8]) -> bool {
        self.guarded.iter().any(|folder| match path.strip_prefix(&folder[..]) {
            None | Some([]) => false,
            Some(rest) => rest.starts_with(b"/") || folder == b"/",
        })
    }
}
