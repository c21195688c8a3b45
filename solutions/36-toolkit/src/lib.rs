//! Concurrent Bloom filters. Start with [`Filter`], which sizes itself, needs no lock, and can be
//! saved and merged.
//!
//! ```
//! use bloom_toolkit::Filter;
//!
//! let seen = Filter::with_rate(1_000_000, 0.01)?;
//! std::thread::scope(|scope| {
//!     scope.spawn(|| seen.insert("apple"));
//!     scope.spawn(|| seen.insert_batch(0..1_000));
//! });
//! assert!(seen.contains("apple") && seen.contains(999));
//! # Ok::<(), bloom_toolkit::Error>(())
//! ```
//!
//! If an insert happens before a lookup of the same key, the lookup says yes. A yes may be a false
//! positive, and it publishes nothing else that the inserting thread wrote.
//!
//! | To | Use | Feature |
//! |---|---|---|
//! | remove keys | `counting::CountingFilter`, `cuckoo::CuckooFilter` | `variants` |
//! | do without a capacity | `GrowingFilter` | `variants` |
//! | forget keys after a while | `window::SlidingWindow` | `variants` |
//! | replace a filter that is in use | `reload::SwapCell`, `reload::ReloadableFilter` | `variants` |
//! | resize one from its store, in use | `rebuild::RebuildableFilter` | `variants` |
//! | measure the rate on real traffic | `stats::Stats` | `variants` |
//! | run one with Prometheus metrics and a kill switch | `service::Service` | `service` |
//! | exchange files with Go's bits-and-blooms | `go::GoFilter` | `go` |
//!
//! Those in modules take keys as bytes, and most take their shape from [`params_for`], for the least
//! memory, or [`quick_params_for`], for speed.

mod builder;
mod error;
mod filter;
#[cfg(feature = "go")]
pub mod go;
#[cfg(feature = "variants")]
mod growing;
mod key;
mod layout;
mod secret;
mod snapshot;
mod table;

pub use bloom_filter::{BloomFilter, Params, ParamsError};
#[cfg(feature = "service")]
pub use bloom_service as service;
pub use bloom_sizing::{SizeError, params_for};
pub use builder::Builder;
pub use error::Error;
pub use filter::Filter;
#[cfg(feature = "variants")]
pub use growing::GrowingFilter;
pub use key::Key;
pub use layout::{Layout, quick_params_for};
pub use {
    bloom_atomic as atomic, bloom_fast as fast, bloom_keyed as keyed, bloom_merge as merge,
    bloom_snapshot as format,
};
#[cfg(feature = "variants")]
pub use {
    bloom_block as block, bloom_counting as counting, bloom_cuckoo as cuckoo,
    bloom_rebuild as rebuild, bloom_reload as reload, bloom_scalable as scalable,
    bloom_sharded as sharded, bloom_stats as stats, bloom_window as window,
};
