//! A reverse proxy that spares its upstream the requests for pages that do not exist.
#![allow(unused, reason = "the todo!()s use nothing yet; remove this line when they are gone")]

pub mod cli;
mod gate;
mod normalise;
mod sitemap;

pub use gate::Gate;
pub use normalise::normalise;
pub use sitemap::{Sitemap, SitemapError, read_sitemap};
