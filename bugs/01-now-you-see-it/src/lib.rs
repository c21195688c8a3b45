//! Request handling for a picture host.
//!
//! Scrapers guess at picture ids all day, and each miss in the bucket is billed. So the ids in use
//! are kept in a filter, and most guesses are turned away here.

use bloom_filter::{BloomFilter, Params};

/// What to do with a request for a picture.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Route {
    /// Answer 404.
    NotFound,
    /// Fetch the object with this name from the bucket.
    Bucket(String),
}

/// The state of one site's handlers. The server clones it for each worker thread.
#[derive(Debug, Clone)]
pub struct Gallery {
    site: String,
    ids: BloomFilter,
}

impl Gallery {
    /// A gallery whose bucket already holds the pictures `existing`.
    pub fn open(site: &str, params: Params, existing: &[&str]) -> Self {
        let mut ids = BloomFilter::new(params);
        for id in existing {
            ids.insert(id.as_bytes());
        }
        Self { site: site.to_owned(), ids }
    }

    /// Handles `PUT /{id}`, and returns the name under which to store the picture.
    pub fn upload(&mut self, id: &str) -> String {
        self.ids.insert(id.as_bytes());
        self.object_name(id)
    }

    /// Handles `GET /{id}`.
    pub fn route(&self, id: &str) -> Route {
        if self.ids.contains(id.as_bytes()) {
            Route::Bucket(self.object_name(id))
        } else {
            Route::NotFound
        }
    }

    fn object_name(&self, id: &str) -> String {
        format!("{}/{id}", self.site)
    }
}
