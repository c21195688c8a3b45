//! A filter in front of a store, with all that it takes to run one: metrics, reloads, rebuilds, a
//! snapshot at shutdown and a kill switch.

mod files;
pub mod metrics;
mod service;

pub use service::{Service, ServiceError, Status, Store, StoreError};
