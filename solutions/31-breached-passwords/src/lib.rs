//! Tells whether a password has been in a breach, without telling anyone the password.

mod checker;
pub mod cli;
mod digest;
mod list;
mod routes;

pub use checker::{CheckError, Checker, Remote};
pub use digest::{Digest, Entry, EntryError, Prefix};
pub use list::{List, RATE};
