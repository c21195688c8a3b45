//! Tells whether a password has been in a breach, without telling anyone the password.
#![allow(unused, reason = "the todo!()s use nothing yet; remove this line when they are gone")]

mod checker;
pub mod cli;
mod digest;
mod list;
mod routes;

pub use checker::{CheckError, Checker, Remote};
pub use digest::{Digest, Entry, EntryError, Prefix};
pub use list::{List, RATE};
