//! What the items' checks share. It depends on no solution, so it is an oracle for all of them.

mod crowd;
mod keys;
mod program;
mod property;
mod rate;
mod threads;

#[doc(hidden)]
pub use check::run as run_check;
pub use check_macro::check;
pub use crowd::{crowd_around, one_by_one};
pub use keys::{assert_all_present, keys, quoted, strangers, text};
pub use program::{Output, run_program, scratch_file};
pub use property::{FilterCase, for_all, for_all_filters};
pub use proptest;
pub use rate::Rate;
pub use threads::on_threads;
