//! The catalogue of items, and how code gets its verdict. Every xtask command is built on this.
//!
//! An `Err` from this crate is a wrong call or a broken set-up. Whatever is wrong with a
//! learner's code is a [`Verdict`].

mod attempts;
mod backups;
mod case;
mod catalogue;
mod compile;
mod family;
mod hints;
mod inputs;
mod item;
mod judge;
mod lesson;
mod manifests;
mod messages;
mod names;
mod run;
mod sandbox;
mod stage;
mod starter;
mod supervise;
mod tools;
mod tree;
mod verdict;

pub use attempts::{Attempt, Attempts};
pub use backups::Backups;
pub use catalogue::Course;
pub use family::Family;
pub use item::{Item, ItemId, Track};
pub use judge::{Event, Judge, Subject};
pub use lesson::{Check, CheckKind, Lesson, Level, Twin};
pub use manifests::{Manifest, Reach, reachable};
pub use sandbox::{Needs, Sandbox};
pub use stage::Stage;
pub use tools::{cargo, output_of};
pub use tree::{Tree, read_text, read_toml};
pub use verdict::{CheckResult, Status, Verdict, printable};
