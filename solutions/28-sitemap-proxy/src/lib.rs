//! A reverse proxy that spares its upstream the requests for pages that do not exist.

pub mod cli;
mod gate;
mod normalise;
mod sitemap;

pub use gate::Gate;
pub use normalise::normalise;
pub use sitemap::{Sitemap, SitemapError, read_sitemap};
