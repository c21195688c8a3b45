//! Runs a body once for each schedule.
//!
//! Loom supplies the threads and the search: which thread goes next, and both answers to every
//! open question. What an operation means (which stores a load may see, who may take a lock) is
//! decided here, since loom's own primitives both miss real outcomes and invent impossible ones.

mod access;
pub(crate) mod chase;
mod execution;
mod explorer;
mod gates;
mod memory;
mod precedence;
mod replay;
mod sleep;
mod spin;
mod statics;
pub(crate) mod threads;
mod trace;
mod trail;

pub use access::{Access, Identity};
pub(crate) use access::{note, pause};
pub(crate) use execution::{ObjectId, with};
pub(crate) use explorer::{Rules, explore, flip, spurious_event};
pub(crate) use memory::{Clock, fence};
pub(crate) use statics::remember_if_static;
pub use trace::Format;
pub(crate) use trace::{Detail, Ending, Limit, Remark, Site, Step, Stop};

/// The check's own thread and three more. Loom allows five, and one mints the explorer's coins.
const MAX_THREADS: usize = 4;
