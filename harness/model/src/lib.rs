//! Checks ordinary concurrent Rust under every schedule, and tells a failure as a story.
//!
//! ```text
//! model::check(|| {
//!     let filter = modelled::AtomicFilter::new(params);
//!     model::race(
//!         ("insert(apple)", || filter.insert(b"apple")),
//!         ("insert(pear)", || filter.insert(b"pear")),
//!     );
//!     assert!(filter.contains(b"pear"), "\"pear\" was inserted but is reported absent.");
//! });
//! ```
//!
//! `modelled` is the item's twin: the same source, built with [`sync`] and [`thread`] in place of
//! the standard library's. `docs/model.md` has the design and the limits.

mod diagnosis;
mod engine;
mod race;
pub mod raw;
mod story;
pub mod sync;
pub mod thread;

pub use diagnosis::{Failure, Fault, Model, check};
pub use race::{NextStep, chase, note, race, race3, settle, while_suspended, writes_during};
