//! One filter for many applications, over HTTP, that survives a crash with all that it acknowledged.

mod batch;
pub mod cli;
mod durable;
mod folder;
mod journal;
mod monitor;
mod routes;
pub mod segment;
mod startup;

pub use durable::{Durable, Journal};
pub use folder::{Directory, Folder};
pub use journal::Files;
pub use startup::{Opened, Settings, StartError, open};
